{{ config(alias='job_alerts', enabled=crowdcast.has_log()) }}

with running as (

    select
        jobs.job_id,
        jobs.n_tasks,
        jobs.n_counted,
        jobs.n_contributors,
        jobs.target_tasks,
        coalesce(jobs.n_counted >= jobs.target_tasks, false) as is_past_target,
        {{ crowdcast.hours_between('jobs.first_task_at', 'build.as_of') }} as age_hours,
        {{ crowdcast.hours_between('jobs.last_task_at', 'build.as_of') }} as silent_hours
    from {{ ref('crowdcast__jobs') }} as jobs
    cross join {{ ref('crowdcast__build_info') }} as build
    where jobs.status = 'running'

),

-- For each earlier forecast: the work that it expected by now, and its chance of more than came.
-- Jobs past their target are left out, as they may end at any time.
look_backs as (

    select
        outlooks.purpose,
        outlooks.job_id,
        running.silent_hours,
        running.n_tasks - outlooks.tasks_done as actual,
        (outlooks.outlook).expected as expected,
        (outlooks.outlook).chance as chance_of_more,
        (outlooks.outlook).working_hours as working_hours,
        (outlooks.outlook).working_days as working_days
    from {{ ref('int_crowdcast__live_outlooks') }} as outlooks
    inner join running on outlooks.job_id = running.job_id
    where outlooks.purpose != 'live' and not running.is_past_target

),

stalls as (

    select * from look_backs
    where
        purpose = 'silence'
        and working_hours >= {{ var('crowdcast_alert_stalled_hours') | int }}
        and (chance_of_more > 0.97 or working_days >= 4)

),

recent as (

    select
        recent.*,
        running.age_hours,
        100e0 / nullif(running.n_contributors, 0) as even_percent,
        100e0 * recent.top_tasks / recent.tasks_last_week as top_percent,
        100e0 * recent.too_fast_last_day / recent.tasks_last_day as too_fast_percent
    from {{ ref('int_crowdcast__recent_work') }} as recent
    inner join running on recent.job_id = running.job_id

),

advice as (

    select
        for_job_id,
        {{ crowdcast.paragraph(
            "replace(message, 'The deadline has passed. ', '')", "concat(action = 'hire', message)"
        ) }} as steps
    from {{ ref('crowdcast__staffing_advice') }}
    group by for_job_id

),

alerts as (

    select
        job_id,
        'stalled' as alert,
        concat(
            'No task has arrived for ', {{ crowdcast.shown('silent_hours') }}, ' hours, about ',
            {{ crowdcast.shown('working_hours') }}, ' of them working hours, in which ',
            {{ crowdcast.shown('expected') }}, ' tasks were expected.'
        ) as finding,
        'Check that its people can reach it. If it has ended, set its closed_at.' as action
    from stalls

    union all

    select
        job_id,
        'slower_than_forecast' as alert,
        concat(
            {{ crowdcast.shown('actual') }}, ' tasks arrived over the last two working days, and ',
            {{ crowdcast.shown('expected') }}, ' were forecast.'
        ) as finding,
        'Ask its people what changed, and put any days off in the calendar.' as action
    from look_backs
    where
        purpose = 'slowdown' and chance_of_more > 0.97 and actual < 0.75 * expected
        and job_id not in (select stalls.job_id from stalls)

    union all

    select
        job_id,
        'closes_unfinished' as alert,
        concat(
            'The chance of meeting the target before the job closes is ',
            {{ crowdcast.shown_chance('closing_probability') }}, ', with ',
            {{ crowdcast.shown('tasks_left') }}, ' tasks left.'
        ) as finding,
        'Move closed_at, or lower the target.' as action
    from {{ ref('crowdcast__job_completion') }}
    where 100 * closing_probability < {{ var('crowdcast_alert_deadline_percent') | int }}

    union all

    select
        job_id,
        'past_target' as alert,
        concat(
            'Work goes on at ', {{ crowdcast.shown('n_counted') }}, ' tasks, well past the target of ',
            {{ crowdcast.shown('target_tasks') }},
            '.'
        ) as finding,
        'If the target counts items, multiply it by the labels that each item gets.' as action
    from running
    where is_past_target

    union all

    select
        due.job_id,
        'deadline_at_risk' as alert,
        case
            when due.deadline_at <= due.cutoff_at
                then concat(
                    'The deadline has passed with ', {{ crowdcast.shown('tasks_left') }}, ' tasks left.'
                )
            else concat(
                'The chance of meeting the deadline is ',
                {{ crowdcast.shown_chance('deadline_probability') }}, ', with ',
                {{ crowdcast.shown('tasks_left') }}, ' tasks left.'
            )
        end as finding,
        coalesce(advice.steps, 'Add people, lower the target or move the deadline.') as action
    from {{ ref('crowdcast__job_completion') }} as due
    left join advice on due.job_id = advice.for_job_id
    where 100 * due.deadline_probability < {{ var('crowdcast_alert_deadline_percent') | int }}

    union all

    select
        job_id,
        'dependent_on_one_contributor' as alert,
        concat(
            'Contributor ', top_contributor_id, ' did ', {{ crowdcast.shown('top_percent') }},
            '% of the ', {{ crowdcast.shown('tasks_last_week') }}, ' tasks in the last week of work.'
        ) as finding,
        'Bring in another person, so that the job goes on without them.' as action
    from recent
    where
        -- The limit is a part of what lies above an even share: by default 80% in a team of two.
        top_percent
        > even_percent + (100 - even_percent) * {{ var('crowdcast_alert_dependence_percent') | int }} / 100
        and tasks_last_week >= 50 and age_hours >= 24

    union all

    select
        job_id,
        'implausibly_fast' as alert,
        concat(
            {{ crowdcast.shown('too_fast_last_day') }}, ' of the ',
            {{ crowdcast.shown('tasks_last_day') }}, ' tasks in the last day of work took under ',
            {{ crowdcast.shown('too_fast_ms / 1000', 1) }}, ' seconds, far less than this job needs.'
        ) as finding,
        'Check a sample of those answers before you accept or pay for them.' as action
    from recent
    where too_fast_percent > {{ var('crowdcast_alert_fast_percent') | int }} and too_fast_last_day >= 10

    union all

    select
        pay.job_id,
        'pay_below_wage' as alert,
        concat(
            'The work pays about ', {{ crowdcast.shown('pay.expected_hourly_wage', 2) }},
            coalesce(' ' || pay.currency, ''),
            ' an hour, below the stated ', {{ crowdcast.shown('pay.fair_wage', 2) }}, '.'
        ) as finding,
        concat(
            'Raise the reward to ', {{ crowdcast.shown('pay.fair_reward', 3) }},
            coalesce(' ' || pay.currency, ''), ' a task.'
        ) as action
    from {{ ref('crowdcast__job_costs') }} as pay
    inner join {{ ref('crowdcast__job_effort') }} as effort
        on pay.job_id = effort.job_id and effort.model = 'auto'
    where
        pay.status in ('running', 'planned')
        and pay.expected_hourly_wage < pay.fair_wage
        -- A wage estimated from other types of job is too rough to raise an alert.
        and (pay.hourly_wage is not null or effort.basis = 'jobs_of_its_type')

    union all

    select
        job_id,
        'over_budget' as alert,
        concat(
            'It has cost ', {{ crowdcast.shown('cost_so_far') }},
            case
                when cost_to_finish is not null
                    then ', and should come to ' || {{ crowdcast.shown('cost_so_far + cost_to_finish') }}
                else ''
            end,
            ', against a budget of ', {{ crowdcast.shown('budget') }}, coalesce(' ' || currency, ''), '.'
        ) as finding,
        'Raise the budget, or lower the target.' as action
    from {{ ref('crowdcast__job_costs') }}
    where status in ('running', 'planned') and over_budget_probability > 0.5

    union all

    select
        job_id,
        'mixed_currencies' as alert,
        concat(
            'Its amounts are in ', replace(mixed_currencies, '+', ' and '),
            ', so it has no costs.'
        ) as finding,
        'Give them all in one currency.' as action
    from {{ ref('int_crowdcast__pay_terms') }}
    where mixed_currencies is not null

    union all

    select
        job_id,
        'dependency_refused' as alert,
        concat('Its ', fault, '. It is forecast without that link.') as finding,
        'Correct depends_on in the jobs input.' as action
    from {{ ref('int_crowdcast__dependencies') }}
    where fault is not null

    union all

    select
        job_id,
        'model_failed' as alert,
        concat(
            'The model ', min(model), ' raised an error. ',
            'Forecasts come from a simpler model, and a failed effort estimate is left empty.'
        ) as finding,
        'Please report the error that the build printed.' as action
    from (
        select
            runs.job_id,
            runs.model
        from {{ ref('int_crowdcast__live_runs') }} as runs
        where runs.run.fit.status = 'failed'

        union all

        select
            outlooks.job_id,
            'auto' as model
        from {{ ref('int_crowdcast__live_outlooks') }} as outlooks
        where outlooks.outlook.has_failed

        union all

        select
            effort.job_id,
            'of effort' as model
        from {{ ref('crowdcast__job_effort') }} as effort
        where effort.basis = 'failed'
    ) as failures
    group by job_id

)

select
    job_id,
    alert,
    concat(finding, ' ', action) as message,
    finding,
    action
from alerts
