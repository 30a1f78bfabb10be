"""The registry of forecast models decides which names the var crowdcast_models may hold."""

from crowdcast.errors import CrowdcastError
from crowdcast_udfs.registry import MODELS


def check_models(names: list[str]) -> None:
    if not names or set(names) - set(MODELS):
        raise CrowdcastError(
            f"The var crowdcast_models must be one or more of {', '.join(MODELS)}; it is `{names}`."
        )
