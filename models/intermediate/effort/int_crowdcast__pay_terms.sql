{{ config(enabled=crowdcast.has_log()) }}

{%- set settings = crowdcast.settings() %}

-- Rewards are summed as decimals, which add up exactly.
with paid_tasks as (

    select
        tasks.job_id,
        tasks.contributor_id,
        tasks.work_ms,
        case when tasks.platform in ('mturk', 'toloka') then 'USD' else tasks.currency end as currency,
        cast(coalesce(tasks.reward, jobs.reward) as decimal(24, 8)) as reward,
        {{ crowdcast.pays_only_accepted('tasks') }} as pays_only_accepted,
        {{ crowdcast.is_unpaid('tasks') }} as is_unpaid,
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
        sum(case when work_ms > 0 and is_unpaid then 0 when work_ms > 0 then reward end) as timed_pay,
        sum(work_ms) / 3.6e6 as work_hours,
        sum(work_ms) as work_ms,
        count(case when in_last_day then 1 end) as n_last_day,
        sum(case when in_last_day then reward end) as pay_last_day,
        bool_or(pays_only_accepted) as pays_only_accepted,
        min(currency) as currency,
        max(currency) as other_currency
    from paid_tasks
    group by job_id, contributor_id

),

paid as (

    select
        job_id,
        sum(pay) * 1e0 / sum(n_tasks) as mean_reward,
        sum(pay_last_day) * 1e0 / nullif(sum(n_last_day), 0) as latest_reward,
        sum(timed_pay) * 3.6e6 / nullif(sum(work_ms), 0) as hourly_wage,
        {{ crowdcast.quantile('timed_pay / nullif(work_hours, 0)', 0.5) }} as median_hourly_wage,
        bool_or(pays_only_accepted) as pays_only_accepted,
        min(currency) as currency,
        max(other_currency) as other_currency
    from by_contributor
    group by job_id

)

select
    jobs.job_id,
    jobs.hourly_rate,
    paid.mean_reward,
    paid.hourly_wage,
    paid.median_hourly_wage,
    coalesce(jobs.reward, paid.latest_reward, paid.mean_reward) as reward_per_task,
    coalesce(paid.pays_only_accepted, false) as pays_only_accepted,
    coalesce(
        jobs.currency,
        paid.currency,
        {{ crowdcast.currency_code(crowdcast.text_literal(settings.currency or '')) }}
    ) as currency,
    -- A bare $ may be any dollar.
    case
        when jobs.currency like '%+%' then jobs.currency
        when paid.currency != paid.other_currency then concat(paid.currency, '+', paid.other_currency)
        when jobs.currency != paid.currency and concat(jobs.currency, paid.currency) not like '%$%'
            then concat(jobs.currency, '+', paid.currency)
    end as mixed_currencies,
    coalesce(jobs.fee_percent, {{ settings.fee_percent or 0 }}) / 100e0 as fee_rate,
    -- Without durations, the log's times are all that shows an hourly job's hours.
    coalesce(jobs.hourly_basis, {{ crowdcast.text_literal(settings.hourly_basis) }}) = 'paid_hours'
    or (jobs.hourly_rate is not null and jobs.n_tasks > 0 and jobs.effort_hours is null)
        as counts_paid_hours
from {{ ref('crowdcast__jobs') }} as jobs
left join paid on jobs.job_id = paid.job_id
