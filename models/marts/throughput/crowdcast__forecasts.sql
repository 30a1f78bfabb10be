{{ config(alias='forecasts', enabled=crowdcast.has_log()) }}

with steps as (

    {{ crowdcast.forecast_rows(ref('int_crowdcast__live_runs')) }}

)

select
    job_id,
    cutoff_at,
    forecast_at,
    horizon,
    max(case when metric = 'tasks' then forecast end) as tasks,
    max(case when metric = 'hours' then forecast end) as hours
from steps
where model = 'auto'
group by job_id, cutoff_at, forecast_at, horizon
