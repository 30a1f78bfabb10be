"""Refit the coefficients of the `auto` models from a folder of logs: `python -m fitting LOGS`."""
