"""The table macros, with the one definition of their options. The dbt macros pass theirs on to these."""

from pathlib import Path
from string import Template

_ARGUMENTS = ("relation", "time_column", "value_column")
_DEFAULTS = {
    "group_by": "[]",
    "grain": "null",
    "horizon": "null",
    "model": "'auto'",
    "level": "80",
    "season": "null",
    "fill": "'zero'",
    "timezone": "'UTC'",
    "before": "null",
    "history": "10000",
    "windows": "3",
    "holidays": "null",
    "regressors": "[]",
}


def _without(*names: str) -> dict[str, str]:
    return {name: default for name, default in _DEFAULTS.items() if name not in names}


OPTIONS = {
    "backtest": _DEFAULTS,
    "forecast": _without("windows"),
    "anomalies": _without("windows", "horizon") | {"level": "99"},
    "series": _without("windows", "horizon", "model", "level", "holidays", "regressors"),
}


def table_macros() -> str:
    """In the SQL, `$forecast` declares those options, and `$given_forecast` passes them on."""
    lists = {}
    for name, options in OPTIONS.items():
        lists[name] = [f"{option} := {default}" for option, default in options.items()]
        lists[f"given_{name}"] = [f"{option} := {option}" for option in options]
    template = Template(Path(__file__).with_suffix(".sql").read_text("utf-8"))
    return template.substitute(
        {name: ", ".join([*_ARGUMENTS, *each]) for name, each in lists.items()}
    )
