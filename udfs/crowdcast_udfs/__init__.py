"""Numerics for crowdcast: arrays in, arrays out. Knows nothing of dbt or files."""
