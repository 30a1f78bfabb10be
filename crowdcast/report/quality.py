"""For each job with labels: its people to replace and its items in doubt, ready to copy or save."""

from duckdb import DuckDBPyConnection

from crowdcast.export.text import as_text
from crowdcast.report.jobs import MAX_JOBS
from crowdcast.sql import Record, records

MAX_PEOPLE_SHOWN = 50
# Over all jobs, so that the file stays quick to open. Every job has room for its first ones.
MAX_ITEMS, ITEMS_OF_ANY_JOB = 100_000, 50

# No label is shown: an answer may hold the task's text.
_LISTS = f"""
    create table quality as
    select *, n_uncertain_items - coalesce(n_unchecked_items, 0) as n_in_doubt,
        row_number() over (order by is_over, n_to_replace desc, n_in_doubt desc, job_id) - 1 as place
    from job_quality
    left join (select job_id, min(alpha) as alpha from job_agreement group by job_id) using (job_id)
    left join ({{currencies}}) using (job_id)
    qualify place < {MAX_JOBS};

    create table people_to_replace as
    select place, contributor_id, n_labels, contributor_quality.reason
    from contributor_replacement
    join contributor_quality using (job_id, contributor_id) join quality using (job_id)
    where should_replace order by place, n_labels desc, contributor_id;

    create table items_in_doubt as
    with ranked as (
        select
            place, item_id, round(min(confidence), 3) as confidence, max(n_labels) as n_labels,
            row_number() over (partition by place order by min(confidence) nulls first, item_id) as turn
        from item_labels join quality using (job_id)
        group by place, item_id having bool_or(needs_more_labels) and count(item_labels.confidence) > 0
    )
    from ranked
    qualify turn <= {ITEMS_OF_ANY_JOB} or row_number() over (order by turn, place) <= {MAX_ITEMS}
    order by place, turn
"""


def quality_by_job(con: DuckDBPyConnection, has_log: bool) -> list[Record]:
    of_jobs = "select job_id, currency, not is_open as is_over from shown"
    con.execute(
        _LISTS.replace(
            "{currencies}",
            of_jobs if has_log else "select '' as job_id, '' as currency, false as is_over",
        )
    )
    return records(
        con,
        f"""
        with people as (
            select
                place, list(people_to_replace order by n_labels desc, contributor_id)[:{MAX_PEOPLE_SHOWN}] as people,
                list([{as_text("contributor_id")}, n_labels::varchar, reason] order by n_labels desc, contributor_id)
                    as people_rows
            from people_to_replace group by place
        ),
        items as (
            select place,
                list([{as_text("item_id")}, confidence::varchar, n_labels::varchar] order by turn) as item_rows
            from items_in_doubt group by place
        )
        from quality left join people using (place) left join items using (place) order by place
    """,
    )
