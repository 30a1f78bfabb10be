{{ config(enabled=crowdcast.has_log()) }}

with live_windows as (

    select
        series.job_id,
        series.metric,
        series.complete_hours as cutoff_hour
    from {{ ref('int_crowdcast__series') }} as series
    inner join {{ ref('crowdcast__jobs') }} as jobs on series.job_id = jobs.job_id
    where jobs.status = 'running'

)

-- `forecasts` and the outlooks need auto, whichever models were chosen.
{{ crowdcast.run_models(
    'live_windows', var('crowdcast_horizon') | int, crowdcast.list_setting('models') + ['auto']
) }}
