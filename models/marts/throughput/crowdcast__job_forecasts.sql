{{ config(alias='job_forecasts', enabled=crowdcast.has_log()) }}

{{ crowdcast.forecast_rows(ref('int_crowdcast__live_runs')) }}
