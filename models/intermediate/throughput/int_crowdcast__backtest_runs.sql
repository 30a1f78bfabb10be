{{ config(enabled=crowdcast.has_log(), tags='backtest') }}

{%- set horizon = var('crowdcast_horizon') | int %}

with candidates as (

    select
        series.job_id,
        series.metric,
        series.complete_hours - {{ horizon }} as last_cutoff_hour,
        dense_rank() over (order by jobs.last_task_at desc, jobs.job_id asc) as recency
    from {{ ref('int_crowdcast__series') }} as series
    inner join {{ ref('crowdcast__jobs') }} as jobs on series.job_id = jobs.job_id
    where
        series.complete_hours - {{ horizon }} >= 50
        and series.metric in {{ crowdcast.chosen('metrics') }}

),

cutoffs as (

    select
        job_id,
        metric,
        last_cutoff_hour,
        {{ crowdcast.explode(
            crowdcast.sequence(50, 'last_cutoff_hour', var('crowdcast_backtest_step') | int)
        ) }} as cutoff_hour
    from candidates
    where recency <= {{ var('crowdcast_backtest_jobs') | int }}

),

backtest_windows as (

    select * from cutoffs
    where
        last_cutoff_hour - cutoff_hour
        < {{ var('crowdcast_backtest_windows') | int * var('crowdcast_backtest_step') | int }}

)

{{ crowdcast.run_models('backtest_windows', horizon) }}
