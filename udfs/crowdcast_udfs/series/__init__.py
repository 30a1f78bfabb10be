"""Any series: its layout from a table's rows, its `auto` and its anomalies. A crowd's `auto` is in `auto/`."""
