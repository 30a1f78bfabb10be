"""Forecast models: one file each, listed in `crowdcast_udfs.registry`."""
