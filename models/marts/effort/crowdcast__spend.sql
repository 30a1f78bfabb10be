{{ config(alias='spend', enabled=crowdcast.has_log()) }}

with tasks as (

    select
        tasks.job_id,
        tasks.contributor_id,
        tasks.work_ms,
        {{ crowdcast.local_date('tasks.submitted_at') }} as work_date,
        case
            when {{ crowdcast.is_unpaid('tasks') }} then 0
            when coalesce(tasks.reward, jobs.reward) >= 0
                then cast(coalesce(tasks.reward, jobs.reward) as decimal(24, 8))
        end as reward
    from {{ ref('crowdcast__tasks') }} as tasks
    inner join {{ ref('crowdcast__jobs') }} as jobs on tasks.job_id = jobs.job_id

),

by_day as (

    select
        work_date,
        job_id,
        contributor_id,
        count(*) as tasks,
        count(reward) as n_rewarded,
        sum(reward) as rewards,
        sum(work_ms) / 3.6e6 as task_hours
    from tasks
    group by work_date, job_id, contributor_id

),

timed as (

    select
        by_day.*,
        case when terms.counts_paid_hours then paid.hours else by_day.task_hours end as hours,
        terms.counts_paid_hours,
        terms.hourly_rate,
        terms.fee_rate,
        terms.mixed_currencies,
        case when terms.mixed_currencies is null then terms.currency end as currency,
        coalesce(terms.mean_reward, terms.reward_per_task) as usual_reward
    from by_day
    inner join {{ ref('int_crowdcast__pay_terms') }} as terms on by_day.job_id = terms.job_id
    left join {{ ref('int_crowdcast__paid_hours') }} as paid
        on
            by_day.job_id = paid.job_id and by_day.work_date = paid.work_date
            and by_day.contributor_id is not distinct from paid.contributor_id

),

-- A task that names no reward pays its job's mean.
priced as (

    select
        *,
        case
            when mixed_currencies is null
                then coalesce(coalesce(rewards, 0) + (tasks - n_rewarded) * usual_reward, hourly_rate * hours)
        end as pay
    from timed

)

select
    work_date,
    job_id,
    contributor_id,
    tasks,
    hours,
    round(pay, 8) as pay,
    round(pay * fee_rate, 8) as fee,
    round(pay * (1 + fee_rate), 8) as amount,
    currency,
    case
        when hours is not null and counts_paid_hours then 'paid_hours'
        when hours is not null then 'time_on_task'
    end as hours_basis
from priced
