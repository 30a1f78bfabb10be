{{ config(alias='job_costs', enabled=crowdcast.has_log()) }}

-- Rewards are summed as decimals, which add up exactly.
with paid_tasks as (

    select
        tasks.job_id,
        tasks.contributor_id,
        tasks.work_ms,
        cast(coalesce(tasks.reward, jobs.reward) as decimal(24, 8)) as reward,
        {{ crowdcast.hours_between('tasks.submitted_at', 'jobs.last_task_at') }} < 24 as in_last_day
    from {{ ref('crowdcast__tasks') }} as tasks
    inner join {{ ref('crowdcast__jobs') }} as jobs on tasks.job_id = jobs.job_id
    where coalesce(tasks.reward, jobs.reward) >= 0

),

by_contributor as (

    select
        job_id,
        count(*) as n_tasks,
        sum(reward) as pay,
        sum(case when work_ms > 0 then reward end) as timed_pay,
        sum(work_ms) / 3.6e6 as work_hours,
        sum(work_ms) as work_ms,
        count(case when in_last_day then 1 end) as n_last_day,
        sum(case when in_last_day then reward end) as pay_last_day
    from paid_tasks
    group by job_id, contributor_id

),

paid as (

    select
        job_id,
        sum(pay) * 1e0 / sum(n_tasks) as mean_reward,
        sum(pay_last_day) * 1e0 / nullif(sum(n_last_day), 0) as latest_reward,
        sum(timed_pay) * 3.6e6 / nullif(sum(work_ms), 0) as hourly_wage,
        {{ crowdcast.quantile('timed_pay / nullif(work_hours, 0)', 0.5) }} as median_hourly_wage
    from by_contributor
    group by job_id

),

priced as (

    select
        jobs.*,
        sizes.tasks_left,
        paid.mean_reward,
        paid.hourly_wage,
        paid.median_hourly_wage,
        times.remaining_p10,
        times.remaining_p50,
        times.remaining_p90,
        coalesce(jobs.reward, paid.latest_reward, paid.mean_reward) as reward_per_task,
        case
            when jobs.status = 'finished' and jobs.effort_hours > 0
                then jobs.effort_hours / jobs.n_tasks
            else times.remaining_p50
        end as hours_per_task,
        cast(coalesce({{ crowdcast.settings().fair_wage or 'null' }}, jobs.hourly_rate) as double)
            as fair_wage
    from {{ ref('crowdcast__jobs') }} as jobs
    inner join {{ ref('int_crowdcast__job_sizes') }} as sizes on jobs.job_id = sizes.job_id
    inner join {{ ref('int_crowdcast__task_times') }} as times on jobs.job_id = times.job_id
    left join paid on jobs.job_id = paid.job_id

)

select
    job_id,
    status,
    case
        when reward_per_task is not null then 'per_task'
        when hourly_rate is not null then 'per_hour'
        else 'unknown'
    end as pay_basis,
    tasks_left,
    tasks_left * remaining_p50 as hours_left,
    3600 * hours_per_task as seconds_per_task,
    reward_per_task,
    coalesce(
        n_tasks * coalesce(mean_reward, reward_per_task),
        hourly_rate * case when n_tasks > 0 then effort_hours else 0 end
    ) as cost_so_far,
    tasks_left * coalesce(reward_per_task, hourly_rate * remaining_p50) as cost_to_finish,
    tasks_left * coalesce(reward_per_task, hourly_rate * remaining_p10) as cost_to_finish_p10,
    tasks_left * coalesce(reward_per_task, hourly_rate * remaining_p90) as cost_to_finish_p90,
    case when reward_per_task is null then hourly_rate else hourly_wage end as hourly_wage,
    median_hourly_wage,
    coalesce(reward_per_task / hours_per_task, hourly_rate) as expected_hourly_wage,
    fair_wage,
    fair_wage * hours_per_task as fair_reward
from priced
