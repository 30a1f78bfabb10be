"""What each dbt var may hold. Defaults are in dbt_project.yml, and meanings in docs/settings.md."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Annotated, Any, Literal

import pytz
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictInt,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from crowdcast.errors import CrowdcastError
from crowdcast.inputs.options import ReadOptions
from crowdcast.inputs.schema import INPUTS
from crowdcast_udfs.registry import HIGHEST_ORDER, MODELS
from crowdcast_udfs.sql.answers import kind_named
from crowdcast_udfs.sql.holidays import public_holidays

PREFIX = "crowdcast_"
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# In the marts, `auto` is the crowd's model, with all that is known of the job.
MART_MODELS = [name for name in MODELS if name != "crowd"]
CONTEST_MODELS = ["auto", "paper", "static"]
_ZONES = {zone.lower(): zone for zone in pytz.all_timezones}


def _items(given: Any) -> list[str]:
    """A list, or one text with commas."""
    if given is None or given is False or given == "":
        return []
    items = given if isinstance(given, list) else str(given).split(",")
    return list(dict.fromkeys(str(item).strip().lower() for item in items))


def _takes(text: str, **limits: Any) -> Any:
    """`text` finishes the sentence "The var must be ..."."""
    return Field(description=text, **limits)


def _whole(lowest: int, highest: int) -> Any:
    return _takes(f"a whole number from {lowest:,} to {highest:,}", ge=lowest, le=highest)


def _some_of(choices: Iterable[str], fewest: int = 1) -> Any:
    return _takes(f"one or more of {', '.join(choices)}", min_length=fewest)


def _order(highest: tuple[int, ...]) -> Any:
    return _takes(f"a list of three whole numbers, at most {list(highest)}")


def _weekday_numbers(given: Any) -> list[int]:
    numbers = {name: number for number, day in enumerate(WEEKDAYS) for name in (day, day[:3])}
    return sorted({numbers.get(item, -1) for item in _items(given)})


def _region(given: Any) -> str | None:
    # YAML reads Norway's code, NO, as false.
    region = "NO" if given is False else str(given or "").strip().upper()
    if region:
        try:
            public_holidays(region, range(0))
        except ValueError as error:
            raise CrowdcastError(str(error)) from error
    return region or None


def _moment(given: Any, zone: str) -> datetime:
    moment = datetime.fromisoformat(
        str(given).upper().replace("UTC", "Z").replace(" Z", "Z").strip()
    )
    if not 1900 <= moment.year < 3000 or str(given).isdigit():
        raise ValueError("Not a date as people write it.")
    return moment if moment.tzinfo else pytz.timezone(zone).localize(moment)


def _names_kinds(stated: dict[str, str | dict[str, str]]) -> bool:
    names = {
        kind
        for each in stated.values()
        for kind in (each.values() if isinstance(each, dict) else [each])
    }
    return all(map(kind_named, names))


def _check(is_allowed: Callable[[Any], bool]) -> AfterValidator:
    def check(value: Any) -> Any:
        if not is_allowed(value):
            raise ValueError("Not allowed.")
        return value

    return AfterValidator(check)


def _up_to(highest: tuple[int, ...]) -> AfterValidator:
    return _check(lambda terms: all(0 <= a <= b for a, b in zip(terms, highest, strict=True)))


Whole = Annotated[int, BeforeValidator(str)]  # so that `true` is not taken for 1
Listed = BeforeValidator(_items)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    columns: dict[str, str] = _takes("a mapping such as {submitted_at: Finished}")
    timezone: Annotated[str, BeforeValidator(lambda name: _ZONES.get(str(name).lower()))] = _takes(
        "a zone name such as UTC or Europe/Lisbon"
    )
    date_order: Literal["dmy", "mdy", "ymd"] | None = _takes("dmy, mdy or ymd")
    decimal_mark: Literal["point", "comma"] | None = _takes("point or comma")
    max_unreadable_percent: Whole = _whole(0, 100)
    db: str = _takes("a file's path", min_length=1)
    parquet: str | None = _takes("a folder's path")
    memory_gb: Whole = _whole(0, 100_000)
    as_of: datetime | None = _takes("now, or a time such as 2024-03-15 or 2024-03-15 14:00")
    explore: Literal[True, False] = _takes("true or false")
    preset: Literal["thesis", "none"] | None = _takes("thesis or none")

    earliest_year: Whole = _whole(1900, 2100)
    stray_days: Whole = _whole(1, 100_000)
    max_span_years: Whole = _whole(1, 200)
    inactive_days: Whole = _whole(1, 100_000)
    thesis_min_speed: Whole = _whole(0, 100_000)
    thesis_max_speed: Whole = _whole(1, 100_000)

    holidays: Annotated[str | None, BeforeValidator(_region)] = _takes("a code such as US or DE-BY")
    workweek: Annotated[list[Annotated[int, Field(ge=0)]], BeforeValidator(_weekday_numbers)] = (
        _takes("a list of days such as [mon, tue, wed, thu, fri]")
    )
    models: Annotated[list[str], Listed, _check(set(MART_MODELS).issuperset)] = _some_of(
        MART_MODELS
    )
    metrics: Annotated[list[Literal["hours", "tasks"]], Listed] = _some_of(["hours", "tasks"])
    horizon: Whole = _whole(1, 2000)
    level: Whole = _whole(1, 99)
    history_hours: Whole = _whole(50, 1_000_000)
    sarima_order: Annotated[list[StrictInt], _up_to(HIGHEST_ORDER[:3])] = _order(HIGHEST_ORDER[:3])
    sarima_seasonal_order: Annotated[list[StrictInt], _up_to(HIGHEST_ORDER[3:])] = _order(
        HIGHEST_ORDER[3:]
    )
    sarimax_regressors: Annotated[list[Literal["contributors", "tokens", "tasks"]], Listed] = (
        _some_of(["contributors", "tokens", "tasks"])
    )
    backtest_windows: Whole = _whole(0, 1_000_000)
    backtest_jobs: Whole = _whole(0, 1_000_000)
    backtest_step: Whole = _whole(1, 10_000)
    completion_progress: Annotated[list[Annotated[float, Field(ge=0, lt=1)]], Listed] = _takes(
        "a list of shares from 0 to below 1", min_length=1
    )
    completion_jobs: Whole = _whole(0, 1_000_000)

    quality: Literal[True, False] = _takes("true or false")
    max_job_labels: Whole = _whole(1, 1_000_000_000)
    label_kinds: Annotated[dict[str, str | dict[str, str]], _check(_names_kinds)] = _takes(
        "a mapping from job ids to kinds of label, or to a mapping from questions to them"
    )
    label_confidence: Whole = _whole(51, 99)
    replacement_percent: Whole = _whole(0, 100)
    replacement_min_rounds: Whole = _whole(1, 1_000_000)
    replacement_half_life: Whole = _whole(1, 1_000_000)

    contest_models: Annotated[list[str], Listed, _check(set(CONTEST_MODELS).issuperset)] = _some_of(
        CONTEST_MODELS, fewest=0
    )
    contest_cutoffs: list[datetime] = _takes("a list of days such as 2024-03-15")
    contest_days: Whole = _whole(1, 100_000)
    similarity_percent: Whole = _whole(0, 100)

    currency: str | None = _takes("a code such as EUR")
    fee_percent: float = _takes("a number from 0 to 1,000", ge=0, le=1000)
    hourly_basis: Literal["time_on_task", "paid_hours"] = _takes("time_on_task or paid_hours")
    break_minutes: Whole = _whole(1, 1440)
    fair_wage: float | None = _takes("a positive number, such as 15.5", gt=0, lt=1e12)
    alert_test: Literal["warn", "error", "none"] = _takes("warn, error or none")
    alert_stalled_hours: Whole = _whole(1, 100_000)
    alert_deadline_percent: Whole = _whole(0, 100)
    alert_dependence_percent: Whole = _whole(0, 100)
    alert_fast_percent: Whole = _whole(0, 100)

    @field_validator("as_of", mode="before")
    @classmethod
    def _read_as_of(cls, given: Any, info: ValidationInfo) -> datetime | None:
        if str(given).strip().lower() == "now":
            return info.context and info.context["now"]
        return _moment(given, info.data.get("timezone", "UTC")) if given else None

    @field_validator("contest_cutoffs", mode="before")
    @classmethod
    def _read_cutoffs(cls, given: Any, info: ValidationInfo) -> list[datetime]:
        return [_moment(day, info.data.get("timezone", "UTC")) for day in _items(given)]

    @field_validator("contest_models")
    @classmethod
    def _follow_models(cls, given: list[str], info: ValidationInfo) -> list[str]:
        return given or (["auto"] if info.data.get("models") == ["auto"] else CONTEST_MODELS)

    @property
    def read_options(self) -> ReadOptions:
        return ReadOptions(
            self.columns,
            self.timezone,
            self.date_order,
            self.decimal_mark,
            self.max_unreadable_percent,
        )


def read_settings(var: Callable[[str], Any], now: datetime) -> Settings:
    """`var` is dbt's. Stops at the first value that is not allowed."""
    given = {name: var(PREFIX + name) for name in Settings.model_fields}
    try:
        return Settings.model_validate(given, context={"now": now})
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        wanted = Settings.model_fields[name].description
        raise CrowdcastError(
            f"The var {PREFIX}{name} must be {wanted}; it is `{given[name]}`."
        ) from None


def refuse_unknown_vars(names: Iterable[str]) -> None:
    known = sorted([*Settings.model_fields, *INPUTS])
    for name in names:
        if name.startswith(PREFIX) and name.removeprefix(PREFIX) not in known:
            raise CrowdcastError(
                f"There is no var {name}. After {PREFIX} comes one of: {', '.join(known)}."
            )
