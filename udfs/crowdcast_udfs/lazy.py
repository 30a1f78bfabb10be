"""Slow libraries are imported on first use, by one thread at a time.

Two threads that import scikit-learn or SciPy by different routes can see it half made.
"""

import threading

importing = threading.RLock()
