"""The SQL function that lists a region's public holidays."""

from datetime import date

import pyarrow as pa

from crowdcast_udfs.lazy import importing

HOLIDAYS_TYPE = "struct(day date, name varchar)[]"


def crowdcast_holidays(region: pa.Array, first_year: pa.Array, last_year: pa.Array) -> pa.Array:
    rows = zip(region.to_pylist(), first_year.to_pylist(), last_year.to_pylist(), strict=True)
    return pa.array(
        [
            public_holidays(code, range(first, last + 1)) if code else []
            for code, first, last in rows
        ],
        pa.list_(pa.struct({"day": pa.date32(), "name": pa.string()})),
    )


def public_holidays(
    region: str, years: range, option: str = "The var crowdcast_holidays"
) -> list[tuple[date, str]]:
    """`region` is a country's code, with that of a state after a hyphen."""
    with importing:
        import holidays

        country, _, state = region.partition("-")
        try:
            # With no language, names would follow the machine's locale.
            found = holidays.country_holidays(country, state or None, years, language="en_US")
        except NotImplementedError as error:
            states = holidays.list_supported_countries().get(country)
            choices = f" {country} has {', '.join(states)}." if states else ""
            raise ValueError(
                f"{option} must be the code of a country or region, such as US or "
                f"DE-BY; it is `{region}`.{choices}"
            ) from error
    return sorted(found.items())
