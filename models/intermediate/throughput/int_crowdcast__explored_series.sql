{{ config(
    enabled=crowdcast.has_log() and crowdcast.offers_slow_models(), tags=['backtest', 'on_request']
) }}

with ranked as (

    select
        series.job_id,
        series.metric,
        series.complete_hours as cutoff_hour,
        dense_rank() over (order by jobs.last_task_at desc, jobs.job_id asc) as recency
    from {{ ref('int_crowdcast__series') }} as series
    inner join {{ ref('crowdcast__jobs') }} as jobs on series.job_id = jobs.job_id
    where series.metric in {{ crowdcast.chosen('metrics') }}

),

whole_series as (

    select * from ranked
    where recency <= {{ var('crowdcast_backtest_jobs') | int }}

),

known as (

    {{ crowdcast.known_at_cutoffs('whole_series', ['sarimax']) }}

)

select
    job_id,
    metric,
    cutoff_at,
    y,
    regressors
from known
