{{ config(alias='daily_forecasts', enabled=crowdcast.has_log()) }}

with days as (

    select
        job_id,
        hours_per_task,
        {{ crowdcast.explode('days') }} as totals
    from {{ ref('int_crowdcast__period_outlooks') }}

)

select
    job_id,
    (totals).starts_on as starts_on,
    (totals).tasks as tasks,
    (totals).tasks_lower as tasks_lower,
    (totals).tasks_upper as tasks_upper,
    (totals).tasks * hours_per_task as hours,
    (totals).is_working_day as is_working_day
from days
