"""Scripts that rerun each figure in docs/figures.md."""
