"""The model of erratic work: a small network, fitted on public logs, shapes random paths."""
