"""Where fitted coefficients come from. `python -m fitting` writes them."""

import json
import os
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from crowdcast_udfs.arrays import Floats

SHIPPED = Path(__file__).parent / "coefficients"

Coefficients = dict[str, Floats]
Features = Mapping[str, Sequence[str]]


class StaleCoefficientsError(Exception):
    """No fallback can mend this: every forecast would be wrong."""


def coefficients(model: str, features: Features) -> Coefficients:
    """The shipped ones, or those in the folder that CROWDCAST_COEFFICIENTS names."""
    path = Path(os.environ.get("CROWDCAST_COEFFICIENTS", SHIPPED), f"{model}.json")
    try:
        fitted_for, values = _read(path)
    except (OSError, ValueError, KeyError) as error:
        raise StaleCoefficientsError(
            f"{path} holds no coefficients ({error}). {_REMEDY}"
        ) from error
    if fitted_for != {kind: list(names) for kind, names in features.items()}:
        raise StaleCoefficientsError(f"{path} was fitted for other features. {_REMEDY}")
    return values


_REMEDY = "Refit with `python -m fitting`, or unset CROWDCAST_COEFFICIENTS."


@cache
def _read(path: Path) -> tuple[Any, Coefficients]:
    stored = json.loads(path.read_text("utf-8"))
    return stored["features"], {name: np.array(values) for name, values in stored["values"].items()}
