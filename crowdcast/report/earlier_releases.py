"""Results that an earlier release built still make a report: what they lack reads as empty."""

from duckdb import DuckDBPyConnection

from crowdcast.sql import identifier, one_row

_ADDED_COLUMNS = {
    "job_completion": "expected_rework double, closing_probability double",
    "job_costs": "currency varchar, hours_basis varchar, budget double, over_budget_probability double",
    "job_alerts": "finding varchar, action varchar",
    "contributor_quality": "reason varchar",
    "job_quality": "n_unchecked_items bigint",
}
_ADDED_TABLES = {
    "staffing_advice": """
        for_job_id varchar, action varchar, message varchar, deadline_at timestamptz,
        probability_before double, probability_after double
    """,
    "daily_forecasts": """
        job_id varchar, starts_on date, tasks double, tasks_lower double, tasks_upper double, hours double,
        is_working_day boolean
    """,
    "spend": "job_id varchar, work_date date, amount double",
}


def fill_in(con: DuckDBPyConnection, built: set[str]) -> None:
    """With tables and views in memory, which are found before the stored ones."""
    for name in _ADDED_TABLES.keys() - built:
        con.execute(f"create table {name} ({_ADDED_TABLES[name]})")
    for name in _ADDED_COLUMNS.keys() & built:
        place = one_row(
            con,
            f"""
            select table_catalog, table_schema from information_schema.tables
            where table_name = '{name}' and list_contains(current_schemas(false), table_schema)
        """,
        )
        con.execute(f"""
            create table {name}_added ({_ADDED_COLUMNS[name]});
            create view {name} as from {".".join(map(identifier, place))}.{name} union all by name from {name}_added
        """)
