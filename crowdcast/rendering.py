"""Render a few of the project's models without dbt, which takes seconds to start.

It lets `crowdcast check` run the very SQL of a build. It knows only what those models use.
"""

import datetime
import re
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any, NoReturn

import jinja2
import pytz
import yaml

from crowdcast.errors import CrowdcastError
from crowdcast.project import project_dir

_MACRO_FILES = ("cleaning.sql", "engine/*.sql", "settings/*.sql")


class _ReturnError(Exception):
    """How dbt's `return` leaves a macro."""


class Renderer:
    def __init__(self, variables: Mapping[str, Any]) -> None:
        defaults = yaml.safe_load((project_dir() / "dbt_project.yml").read_text("utf-8"))["vars"]
        values = defaults | dict(variables)

        def var(name: str, default: Any = None) -> Any:
            return values.get(name, default)

        self.macros = SimpleNamespace()
        self._jinja = jinja2.Environment(extensions=["jinja2.ext.do"])
        self._jinja.globals |= {
            "adapter": SimpleNamespace(
                dispatch=lambda name, _: getattr(self.macros, f"default__{name}")
            ),
            "config": lambda **_: "",
            "crowdcast": self.macros,
            "exceptions": SimpleNamespace(raise_compiler_error=_raising(CrowdcastError)),
            "modules": SimpleNamespace(datetime=datetime, pytz=pytz, re=re),
            "ref": str,
            "return": _raising(_ReturnError),
            "run_started_at": datetime.datetime.now(datetime.UTC),
            "target": SimpleNamespace(type="duckdb"),
            "var": var,
            "zip": zip,
        }
        for pattern in _MACRO_FILES:
            for path in (project_dir() / "macros").glob(pattern):
                module = self._jinja.from_string(path.read_text("utf-8")).module
                for name, macro in vars(module).items():
                    setattr(self.macros, name, _returning(macro))
        self.macros.has_log = lambda: True
        self.macros.input_table = lambda name: f"crowdcast_input_{name}"

    def model(self, name: str) -> str:
        (path,) = (project_dir() / "models").rglob(f"{name}.sql")
        return self._jinja.from_string(path.read_text("utf-8")).render()


def _raising(error: type[Exception]) -> Callable[[Any], NoReturn]:
    def raise_it(value: Any) -> NoReturn:
        raise error(value)

    return raise_it


def _returning(macro: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **named: Any) -> Any:
        try:
            return macro(*arguments, **named)
        except _ReturnError as returned:
            return returned.args[0]

    return call
