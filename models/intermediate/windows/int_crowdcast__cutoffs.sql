{{ config(enabled=crowdcast.has_log()) }}

{%- set horizon = var('crowdcast_horizon') | int %}
{%- set as_of_hour = crowdcast.hour_of('build.as_of') %}
{%- set step = var('crowdcast_backtest_step') | int %}

with build as (

    select as_of from {{ ref('crowdcast__build_info') }}

),

jobs as (

    select * from {{ ref('crowdcast__jobs') }}

),

series as (

    select
        series.*,
        jobs.last_task_at
    from {{ ref('int_crowdcast__series') }} as series
    inner join jobs on series.job_id = jobs.job_id
    where series.has_a_chosen_metric

),

long_enough as (

    select
        *,
        complete_hours - {{ horizon }} as last_cutoff_hour,
        row_number() over (order by last_task_at desc, job_id asc) as recency
    from series
    where complete_hours - {{ horizon }} >= 50

),

backtest_hours as (

    select
        *,
        {{ crowdcast.explode(crowdcast.sequence(50, 'last_cutoff_hour', step)) }} as cutoff_hour
    from long_enough
    where recency <= {{ var('crowdcast_backtest_jobs') | int }}

),

-- Spans of 24 hours, counted back from the as-of hour, in which a running job had work.
working_days as (

    select
        *,
        row_number() over (partition by job_id order by days_ago) as recency
    from (
        select distinct
            active.job_id,
            jobs.first_task_at,
            ceil({{ crowdcast.hours_between('active.hour_at', as_of_hour) }} / 24) as days_ago
        from {{ ref('core_crowdcast__active_hours') }} as active
        inner join jobs on active.job_id = jobs.job_id
        cross join build
        where jobs.status = 'running' and active.hour_at < {{ as_of_hour }}
    ) as days

)

select
    'live' as purpose,
    sizes.job_id,
    greatest(build.as_of, sizes.launch_at) as cutoff_at,
    build.as_of as seen_until
from {{ ref('int_crowdcast__job_sizes') }} as sizes
cross join build
where sizes.status = 'running' or (sizes.status = 'planned' and sizes.tasks_left > 0)

union all

-- Alerts compare work with what was forecast at a job's last task (silence) and two working days ago
-- (slowdown). Those forecasts are made anew, so that a first build, with no history, has them.
select
    'silence' as purpose,
    jobs.job_id,
    jobs.last_task_at as cutoff_at,
    jobs.last_task_at as seen_until
from jobs
cross join build
where
    jobs.status = 'running'
    and {{ crowdcast.hours_between('jobs.last_task_at', 'build.as_of') }}
    >= {{ var('crowdcast_alert_stalled_hours') | int }}

union all

select
    'slowdown' as purpose,
    working_days.job_id,
    {{ crowdcast.add_hours(as_of_hour, '-24 * working_days.days_ago') }} as cutoff_at,
    null as seen_until
from working_days
cross join build
where
    working_days.recency = 2 and working_days.days_ago <= 14
    and {{ crowdcast.hours_between('working_days.first_task_at', 'build.as_of') }}
    > 24 * working_days.days_ago + 3

union all

select
    'backtest' as purpose,
    job_id,
    {{ crowdcast.add_hours('first_hour_at', 'cutoff_hour') }} as cutoff_at,
    null as seen_until
from backtest_hours
where last_cutoff_hour - cutoff_hour < {{ var('crowdcast_backtest_windows') | int * step }}

union all

select distinct
    purpose,
    job_id,
    cutoff_at,
    case when purpose = 'completion' then cutoff_at end as seen_until
from {{ ref('int_crowdcast__checkpoints') }}

union all

select
    'thesis' as purpose,
    job_id,
    cutoff_at,
    null as seen_until
from {{ ref('int_crowdcast__thesis_folds') }}

union all

select
    'exploration' as purpose,
    job_id,
    {{ crowdcast.add_hours('first_hour_at', 'complete_hours') }} as cutoff_at,
    null as seen_until
from (
    select
        *,
        row_number() over (order by last_task_at desc, job_id asc) as recency
    from series
) as ranked
where recency <= {{ var('crowdcast_backtest_jobs') | int }}
