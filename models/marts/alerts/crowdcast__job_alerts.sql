{{ config(alias='job_alerts', enabled=crowdcast.has_log()) }}

with running as (

    select
        jobs.job_id,
        jobs.n_tasks,
        jobs.last_task_at,
        {{ crowdcast.hours_between('jobs.first_task_at', 'build.as_of') }} as age_hours,
        {{ crowdcast.hours_between('jobs.last_task_at', 'build.as_of') }} as silent_hours
    from {{ ref('crowdcast__jobs') }} as jobs
    cross join {{ ref('crowdcast__build_info') }} as build
    where jobs.status = 'running'

),

silences as (

    select
        job_id,
        first_task_at as ended_at,
        lag(last_task_at) over (partition by job_id order by hour_at) as began_at
    from {{ ref('int_crowdcast__active_hours') }}

),

-- Nights and weekends are no stall for a job that has come back from them before.
usual_silences as (

    select
        running.job_id,
        running.silent_hours,
        coalesce(max({{ crowdcast.hours_between('silences.began_at', 'silences.ended_at') }}), 0)
            as longest_hours
    from running
    inner join silences on running.job_id = silences.job_id
    where {{ crowdcast.hours_between('silences.ended_at', 'running.last_task_at') }} < 14 * 24
    group by running.job_id, running.silent_hours

),

last_days as (

    select
        runs.job_id,
        max((runs.run).total) as forecast,
        max((runs.run).total_lower) as lower_bound,
        sum(hourly.tasks) as actual
    from {{ ref('int_crowdcast__yesterdays_runs') }} as runs
    inner join {{ ref('crowdcast__job_hourly') }} as hourly
        on runs.job_id = hourly.job_id and runs.cutoff_at <= hourly.hour_at
    where hourly.is_complete
    group by runs.job_id

),

recent as (

    select
        recent.*,
        running.age_hours,
        100e0 * recent.top_tasks / recent.tasks_last_week as top_percent,
        100e0 * recent.too_fast_last_day / recent.tasks_last_day as too_fast_percent
    from {{ ref('int_crowdcast__recent_work') }} as recent
    inner join running on recent.job_id = running.job_id

)

select
    job_id,
    'stalled' as alert,
    concat(
        'No task has arrived for ', {{ crowdcast.shown('silent_hours') }},
        ' hours; the longest silence in the two weeks before was ',
        {{ crowdcast.shown('longest_hours', 1) }}, ' hours.'
    ) as message
from usual_silences
where
    silent_hours >= {{ var('crowdcast_alert_stalled_hours') | int }}
    and silent_hours > least(1.5 * longest_hours, 96)

union all

select
    job_id,
    'slower_than_forecast' as alert,
    concat(
        {{ crowdcast.shown('actual') }}, ' tasks arrived in the last 24 hours; the forecast was ',
        {{ crowdcast.shown('forecast') }}, ', and at least ',
        {{ crowdcast.shown('lower_bound') }}, ' with a 95% chance.'
    ) as message
from last_days
where actual < lower_bound

union all

select
    job_id,
    'deadline_at_risk' as alert,
    case
        when deadline_at <= cutoff_at
            then concat(
                'The deadline has passed with ', {{ crowdcast.shown('tasks_left') }}, ' tasks left.'
            )
        else concat(
            'The chance of meeting the deadline is ',
            {{ crowdcast.shown('100 * deadline_probability') }}, '%, with ',
            {{ crowdcast.shown('tasks_left') }}, ' tasks left',
            coalesce(
                '; about ' || {{ crowdcast.shown('extra_contributors') }}
                || ' more contributors a day would make it 80%', ''
            ),
            '.'
        )
    end as message
from {{ ref('crowdcast__job_completion') }}
where 100 * deadline_probability < {{ var('crowdcast_alert_deadline_percent') | int }}

union all

select
    job_id,
    'dependent_on_one_contributor' as alert,
    concat(
        'Contributor ', top_contributor_id, ' did ', {{ crowdcast.shown('top_percent') }},
        '% of the ', {{ crowdcast.shown('tasks_last_week') }}, ' tasks in the last week of work.'
    ) as message
from recent
where
    top_percent > {{ var('crowdcast_alert_dependence_percent') | int }}
    and tasks_last_week >= 50 and age_hours >= 24

union all

select
    job_id,
    'implausibly_fast' as alert,
    concat(
        {{ crowdcast.shown('too_fast_last_day') }}, ' of the ',
        {{ crowdcast.shown('tasks_last_day') }}, ' tasks in the last day of work took under ',
        {{ crowdcast.shown('too_fast_ms / 1000', 1) }}, ' seconds, far less than this job needs.'
    ) as message
from recent
where too_fast_percent > {{ var('crowdcast_alert_fast_percent') | int }} and too_fast_last_day >= 10

union all

select
    pay.job_id,
    'pay_below_wage' as alert,
    concat(
        'The work pays about ', {{ crowdcast.shown('pay.expected_hourly_wage', 2) }},
        ' an hour, below the stated ', {{ crowdcast.shown('pay.fair_wage', 2) }},
        '; a reward of ', {{ crowdcast.shown('pay.fair_reward', 3) }}, ' a task would meet it.'
    ) as message
from {{ ref('crowdcast__job_costs') }} as pay
inner join {{ ref('crowdcast__job_effort') }} as effort
    on pay.job_id = effort.job_id and effort.model = 'auto'
where
    pay.status in ('running', 'planned')
    and pay.expected_hourly_wage < pay.fair_wage
    -- Nobody is accused on durations borrowed from other kinds of work.
    and (pay.hourly_wage is not null or effort.basis = 'jobs_of_its_type')

union all

select
    job_id,
    'model_failed' as alert,
    concat(
        'The model ', min(model), ' raised an error, which the build printed. ',
        'Forecasts come from a simpler model, and a failed effort estimate is left empty.'
    ) as message
from (
    select
        runs.job_id,
        runs.model
    from {{ ref('int_crowdcast__live_runs') }} as runs
    where runs.run.fit.status = 'failed'

    union all

    select
        effort.job_id,
        'of effort' as model
    from {{ ref('crowdcast__job_effort') }} as effort
    where effort.basis = 'failed'
) as failures
group by job_id
