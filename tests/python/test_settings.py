import re
from datetime import UTC, date, datetime

import pytest
import yaml

from crowdcast import CrowdcastError
from crowdcast.cli.project import SWITCHES
from crowdcast.inputs.schema import INPUTS
from crowdcast.settings import Settings, read_settings
from support import ROOT

DEFAULTS = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["vars"]
NOW = datetime(2025, 1, 1, tzinfo=UTC)


def settings(**given):
    values = DEFAULTS | {f"crowdcast_{name}": each for name, each in given.items()}
    return read_settings(values.__getitem__, NOW)


@pytest.mark.parametrize(
    ("name", "given", "read"),
    [
        ("horizon", "48", 48),
        ("timezone", "europe/lisbon", "Europe/Lisbon"),
        ("as_of", " Now", NOW),
        ("as_of", date(2024, 3, 15), datetime(2024, 3, 15, tzinfo=UTC)),
        ("as_of", "2024-03-15 14:00 utc", datetime(2024, 3, 15, 14, tzinfo=UTC)),
        ("as_of", "2024-03-15t14:00:00+0130", datetime(2024, 3, 15, 12, 30, tzinfo=UTC)),
        ("models", "Auto, persistence, auto", ["auto", "persistence"]),
        ("holidays", False, "NO"),
        ("workweek", ["Friday", "mon"], [0, 4]),
        ("label_kinds", {7: "ratings"}, {"7": "ratings"}),
        ("completion_progress", 0, [0]),
        ("contest_cutoffs", [date(2024, 3, 1)], [datetime(2024, 3, 1, tzinfo=UTC)]),
    ],
)
def test_a_value_is_read_as_people_write_it(name, given, read):
    assert getattr(settings(**{name: given}), name) == read


def test_a_time_with_no_zone_is_in_the_teams():
    as_of = settings(as_of="2024-07-01 09:00", timezone="Asia/Tokyo").as_of
    assert as_of == datetime(2024, 7, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("horizon", True),
        ("horizon", 2001),
        ("level", 99.5),
        ("timezone", "Mars"),
        ("as_of", "2024-02-30"),
        ("as_of", "03/04/2024"),
        ("models", ["prophet"]),
        ("models", []),
        ("quality", "false"),
        ("holidays", "Atlantis"),
        ("workweek", ["mo"]),
        ("sarima_order", [1, 3, 1]),
        ("sarima_order", [1, 1]),
        ("fair_wage", "nan"),
        ("completion_progress", [1]),
        ("columns", "Finished"),
    ],
)
def test_a_value_that_is_not_allowed_is_named_with_what_is(name, given):
    with pytest.raises(CrowdcastError, match=f"The var crowdcast_{name} must be .+; it is `"):
        settings(**{name: given})


def test_the_settings_page_agrees_with_the_schema_and_the_defaults():
    assert set(DEFAULTS) == {f"crowdcast_{name}" for name in Settings.model_fields}
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    listed = re.findall(r"^\| `(\w+)` \|(.*?)\|(.*?)\|", page, re.MULTILINE)
    assert [name for name, *_ in listed] == list(Settings.model_fields)
    for name, default, takes in listed:
        assert yaml.safe_load(default.strip(" `")) == DEFAULTS[f"crowdcast_{name}"], name
        described = Settings.model_fields[name].description
        assert takes.strip() == described.removeprefix("a whole number from "), name
    assert all(f"`{name}`" in page for name in INPUTS)


def test_the_command_knows_every_var_that_switches_a_model():
    configs = [
        config
        for folder in ("models", "tests/data")
        for path in (ROOT / folder).rglob("*.sql")
        for config in re.findall(r"config\(.*?\) }}", path.read_text("utf-8"), re.DOTALL)
    ]
    text = "".join(configs) + (ROOT / "macros/settings/inputs.sql").read_text("utf-8")
    # The command always offers the slow models, as crowdcast is then the root project.
    assert set(re.findall(r"\bvar\('(crowdcast_\w+)'\)", text)) - {"crowdcast_explore"} == set(
        SWITCHES
    )
