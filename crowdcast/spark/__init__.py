"""What the Spark target needs beyond dbt-spark. docs/spark.md is the manual."""
