"""Forecasts for crowdsourced and annotation work: a dbt package on DuckDB."""

from crowdcast.errors import CrowdcastError
from crowdcast.notebook import connect, register

__all__ = ["CrowdcastError", "connect", "register"]
