"""The array type that every module here passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
