# dbt wants a project from every adapter. This one's macros are all dbt-spark's.
name: dbt_crowdcast_spark
version: 0.1.0
config-version: 2
