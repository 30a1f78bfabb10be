"""Whose answers to trust: label aggregation and task fingerprints."""
