{{ config(enabled=crowdcast.has_log()) }}

with metrics as (

    select {{ crowdcast.explode(crowdcast.list_of(["'hours'", "'tasks'"])) }} as metric

),

hourly as (

    select
        hourly.*,
        metrics.metric,
        {{ crowdcast.metric_value('metrics.metric', 'hourly') }} as y
    from {{ ref('crowdcast__job_hourly') }} as hourly
    cross join metrics

)

select
    job_id,
    metric,
    min(hour_at) as first_hour_at,
    min(case when y is not null then job_hour end) as first_known_hour,
    count(case when is_complete then 1 end) as complete_hours,
    {% for regressor in crowdcast.list_setting('sarimax_regressors') -%}
        {{ crowdcast.with_zeros_before(crowdcast.ordered_list(regressor, 'job_hour'), 24) }}
            as lagged_{{ regressor }},
    {% endfor -%}
    {{ crowdcast.ordered_list('tasks', 'job_hour') }} as tasks,
    {{ crowdcast.ordered_list('contributors', 'job_hour') }} as contributors,
    {{ crowdcast.ordered_list('new_contributors', 'job_hour') }} as joiners,
    {{ crowdcast.ordered_list('y', 'job_hour') }} as y
from hourly
group by job_id, metric
having count(y) > 0
