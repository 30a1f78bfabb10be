"""Simulated answers for the demo's tasks: most people are careful, and a few guess."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from crowdcast.sql import literal

# Chance comes from hashes of the ids, so a person is the same in every job.
LABELLED = """
    create macro chance(key) as md5_number(key) % 10000 / 10000;
    create macro class_of(key) as ['negative', 'neutral', 'positive'][1 + (md5_number(key) % 3)::int];
    create macro guesses(person) as chance('guesses' || person) < 0.08;
    create view labelled as
    select *, case
        when not guesses(contributor_id)
            and chance(job_id || task_id) < 0.75 + 0.23 * chance(contributor_id)
            then class_of(job_id || item_id)
        else class_of('guess' || job_id || task_id)
    end as label
    from clean
"""

_GOLD = """
    select distinct job_id, item_id, expert_id,
        class_of(if(chance(expert_id || job_id || item_id) < 0.93, '', expert_id) || job_id || item_id) as label
    from labelled, unnest(['expert-1', 'expert-2']) as experts(expert_id)
    where chance('gold' || job_id || item_id) < 0.04
    order by all
"""

# Those who guess move the mouse less, and click sooner.
_EVENTS = """
    with traced as (
        select *, if(guesses(contributor_id), 2, 5) + (6 * chance('moves' || task_id))::int as n_moves
        from labelled where job_id = 'reviews-03' and task_id[2:]::int < 2500
    )
    select job_id, task_id, if(step = n_moves, 'click', 'mousemove') as event_type,
        submitted_at - to_milliseconds((n_moves - step) * 1500) as occurred_at,
        (800 * chance('x' || task_id || step))::int as x, (500 * chance('y' || task_id || step))::int as y
    from traced, generate_series(0, n_moves) as steps(step)
    order by all
"""


def write_gold_and_events(con: DuckDBPyConnection, folder: Path) -> dict[str, Path]:
    files = {"gold": folder / "gold.csv", "events": folder / "events.csv"}
    con.execute(f"copy ({_GOLD}) to {literal(files['gold'])}")
    con.execute(f"copy ({_EVENTS}) to {literal(files['events'])}")
    return files
