{{ config(enabled=crowdcast.has_log(), materialized='ephemeral') }}

with metrics as (

    select {{ crowdcast.explode(crowdcast.list_of(["'hours'", "'tasks'"])) }} as metric

)

select
    series.*,
    metrics.metric,
    {{ crowdcast.metric_value('metrics.metric', 'series') }} as y,
    {{ crowdcast.list_of(crowdcast.lagged_regressors()) }} as regressors
from {{ ref('int_crowdcast__window_series') }} as series
cross join metrics
where
    metrics.metric in {{ crowdcast.chosen('metrics') }}
    and (metrics.metric = 'tasks' or series.hours_per_task is not null)
    and series.tasks is not null and not series.is_companion
