"""Past these, a file is refused at once. Each is far above what real exports need."""

MB = 1 << 20

RECORD_BYTES = 32 * MB  # one line, field or JSON record
JSON_DEPTH = 500
COLUMNS = 20_000
UNPACKED_BYTES = 100_000 * MB  # of one archive
PACKING_RATIO = 200  # real logs pack up to about 30 to 1
ALWAYS_UNPACKED_BYTES = 100 * MB  # whatever the ratio
SHEET_BYTES = 1_000 * MB  # a workbook, unpacked; it is read into memory
SHEET_CELLS = 50_000_000
SPARK_DRIVER_BYTES = 200 * MB  # of one input, in files other than Parquet
