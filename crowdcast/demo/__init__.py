"""Simulated inputs for the demo, the tests and the benchmarks."""

from crowdcast.demo.platform import write_demo

__all__ = ["write_demo"]
