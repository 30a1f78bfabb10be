"""What only all of a log's files together can settle: pages, pseudonyms, and whose id is whose."""

import duckdb
import pyarrow as pa

from crowdcast.errors import CrowdcastError
from crowdcast.inputs.formats.common import ANONYMOUS


def derive_durations(con: duckdb.DuckDBPyConnection, table: str) -> None:
    con.execute(f"""
        update {table} set time_on_task_ms = 1000 * (epoch(submitted_at) - epoch(started_at))
        where time_on_task_ms is null and started_at is not null
    """)


def share_out_pages(con: duckdb.DuckDBPyConnection, table: str) -> None:
    """A page's time and pay stand on each of its rows, and must count once."""
    con.execute(f"""
        update {table} as task
        set time_on_task_ms = time_on_task_ms / page.size, reward = reward / page.size
        from (
            select source_name, page_id, count(distinct coalesce(task_id, rowid::varchar)) as size
            from {table} where page_id is not null group by all having size > 1
        ) as page
        where task.source_name = page.source_name and task.page_id = page.page_id
    """)


def number_anonymous_contributors(con: duckdb.DuckDBPyConnection, table: str) -> None:
    """By first appearance: a hash of an address could be reversed by trying every address."""
    con.execute(f"""
        update {table} as task set contributor_id = 'anonymous-' || person.number
        from (
            select contributor_id,
                row_number() over (order by min(submitted_at), min(task_id), contributor_id) as number
            from {table} where starts_with(contributor_id, '{ANONYMOUS}') group by contributor_id
        ) as person
        where task.contributor_id = person.contributor_id
    """)


def name_jobs_after_files(con: duckdb.DuckDBPyConnection, table: str) -> None:
    """Files that share a task are exports of one job, whatever they are called."""
    groups = con.execute(f"""
        select distinct platform,
            list(distinct [(job_id is null)::varchar, coalesce(job_id, file_job_id)]) as jobs
        from {table} where file_job_id is not null and task_id is not null
        group by platform, task_id, submitted_at having len(jobs) > 1
    """).fetchall()
    # A job with an id of its own sorts first, and gives the group its name.
    same_job: dict[tuple[str, str], set[tuple[str, ...]]] = {}
    for platform, jobs in groups:
        group = {tuple(job) for job in jobs}
        group.update(*(same_job.get((platform, name), ()) for _, name in jobs))
        same_job |= {(platform, name): group for _, name in group}
    renames = [(*key, min(group)[1]) for key, group in same_job.items()]
    columns = [pa.array([row[i] for row in renames], pa.string()) for i in range(3)]
    con.register("renames", pa.table(columns, ["platform", "old", "new"]))
    con.execute(f"""
        update {table} as task set job_id = renames.new from renames
        where job_id is null and task.platform = renames.platform and file_job_id = renames.old;
        update {table} set job_id = file_job_id where job_id is null and file_job_id is not null
    """)


def separate_platforms(con: duckdb.DuckDBPyConnection, table: str) -> None:
    """An id that two platforms use gets the platform's name in front."""
    for column in ("job_id", "contributor_id"):
        con.execute(f"""
            update {table} set {column} = platform || ':' || {column}
            where {column} in (select {column} from {table} group by all having count(distinct platform) > 1)
                and platform is not null
        """)


def refuse_rounded_ids(con: duckdb.DuckDBPyConnection, table: str) -> None:
    """Different tasks would look like duplicates."""
    rounded = con.execute(rf"""
        select source_name, task_id from {table}
        where contains(task_id, '+') and regexp_matches(task_id, '^\d([.,]\d+)?[eE]\+\d+$') limit 1
    """).fetchall()
    for source, task_id in rounded:
        raise CrowdcastError(
            f"A spreadsheet has rounded the task ids in {source} to numbers such as {task_id}. "
            "Use the original file, or import that column as text."
        )
