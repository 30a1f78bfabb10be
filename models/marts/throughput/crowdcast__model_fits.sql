{{ config(alias='model_fits', enabled=crowdcast.has_log()) }}

{{ crowdcast.fit_rows(ref('int_crowdcast__live_runs')) }}
