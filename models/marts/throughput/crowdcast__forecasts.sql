{{ config(alias='forecasts', enabled=crowdcast.has_log()) }}

with coming as (

    select
        job_id,
        {{ crowdcast.hour_of('cutoff_at') }} as cutoff_at,
        (outlook).hours_per_task as hours_per_task,
        {{ crowdcast.explode('(outlook).coming') }} as step
    from {{ ref('int_crowdcast__live_outlooks') }}
    where purpose = 'live' and tasks_done > 0

)

select
    job_id,
    cutoff_at,
    {{ crowdcast.add_hours('cutoff_at', '(step).horizon - 1') }} as forecast_at,
    (step).horizon as horizon,
    (step).tasks as tasks,
    (step).tasks * hours_per_task as hours
from coming
