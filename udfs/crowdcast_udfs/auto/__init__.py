"""The `auto` models of throughput, finish time and effort, and their fitted coefficients."""
