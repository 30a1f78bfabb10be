{{ config(alias='job_forecasts', enabled=crowdcast.has_log(), materialized=crowdcast.view_in_scratch()) }}

{{ crowdcast.forecast_rows(ref('int_crowdcast__live_runs')) }}
