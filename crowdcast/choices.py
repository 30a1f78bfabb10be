"""The vars whose allowed values only Python knows: forecast models, and regions with holidays."""

from crowdcast.errors import CrowdcastError
from crowdcast_udfs.registry import MODELS
from crowdcast_udfs.sql.holidays import public_holidays


def check_choices(models: list[str], region: str | None) -> None:
    if not models or set(models) - set(MODELS):
        raise CrowdcastError(
            f"The var crowdcast_models must be one or more of {', '.join(MODELS)}; it is `{models}`."
        )
    if region:
        try:
            public_holidays(region, range(0))
        except ValueError as error:
            raise CrowdcastError(str(error)) from error
