"""Where fitted coefficients come from. `python -m fitting` writes them."""

import json
import os
from functools import cache
from pathlib import Path

import numpy as np

from crowdcast_udfs.arrays import Floats

SHIPPED = Path(__file__).parent / "coefficients"

Coefficients = dict[str, Floats]


def coefficients(model: str) -> Coefficients:
    """The shipped ones, or those in the folder that CROWDCAST_COEFFICIENTS names."""
    return _read(Path(os.environ.get("CROWDCAST_COEFFICIENTS", SHIPPED), f"{model}.json"))


@cache
def _read(path: Path) -> Coefficients:
    return {name: np.array(values) for name, values in json.loads(path.read_text()).items()}
