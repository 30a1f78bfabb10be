"""Simulated inputs for the demo, the tests and the benchmarks."""

from crowdcast.demo.platform import FAIR_WAGE, write_demo

__all__ = ["FAIR_WAGE", "write_demo"]
