{{ config(alias='job_costs', enabled=crowdcast.has_log()) }}

{%- set settings = crowdcast.settings() %}

-- Summed as decimals, which add up alike in any order.
with spent as (

    select
        job_id,
        cast(sum(cast(amount as decimal(36, 8))) as double) as amount,
        cast(sum(cast(hours as decimal(36, 12))) as double) as hours
    from {{ ref('crowdcast__spend') }}
    group by job_id

),

jobs as (

    select
        sizes.*,
        jobs.budget,
        terms.hourly_rate,
        terms.reward_per_task,
        terms.hourly_wage,
        terms.median_hourly_wage,
        case when terms.mixed_currencies is null then terms.currency end as currency,
        case when terms.mixed_currencies is null then terms.fee_rate end as fee_rate,
        coalesce((outlooks.outlook).chance_before_closing < 0.5, false) as closes_first,
        times.n_earlier_of_type,
        terms.counts_paid_hours,
        spent.amount,
        case when terms.counts_paid_hours then spent.hours end as paid_hours,
        case when terms.pays_only_accepted then 1 - sizes.rejection_rate else 1 end as paid_share,
        times.remaining_p10,
        times.remaining_p50,
        times.remaining_p90,
        -- The stated wage has one currency: the var's, or else the only one in use.
        coalesce(terms.currency = coalesce(
            {{ crowdcast.currency_code(crowdcast.text_literal(settings.currency or '')) }},
            case when min(terms.currency) over () = max(terms.currency) over () then terms.currency end,
            ''
        ), true) as is_in_the_wages_currency
    from {{ ref('int_crowdcast__job_sizes') }} as sizes
    inner join {{ ref('crowdcast__jobs') }} as jobs on sizes.job_id = jobs.job_id
    inner join {{ ref('int_crowdcast__pay_terms') }} as terms on sizes.job_id = terms.job_id
    inner join {{ ref('int_crowdcast__task_times') }} as times on sizes.job_id = times.job_id
    left join {{ ref('int_crowdcast__live_outlooks') }} as outlooks
        on sizes.job_id = outlooks.job_id and outlooks.purpose = 'live'
    left join spent on sizes.job_id = spent.job_id

),

-- How much time is paid for each hour on task: on this job or, before its start, on all.
with_overhead as (

    select
        *,
        case
            -- Other types of job say too little of an hourly job that cannot be timed.
            when
                reward_per_task is null and hourly_rate is not null and n_tasks > 0
                and coalesce(effort_hours, paid_hours) is null and n_earlier_of_type = 0
                then null
            when not counts_paid_hours then 1
            when n_tasks > 0 then coalesce(paid_hours / nullif(effort_hours, 0), 1)
            else coalesce(round(
                sum(case when effort_hours > 0 then paid_hours end) over ()
                / sum(case when paid_hours > 0 then nullif(effort_hours, 0) end) over (), 6
            ), 1)
        end as overhead,
        case when effort_hours is null then nullif(paid_hours, 0) / n_tasks end as paid_per_task
    from jobs

),

timed as (

    select
        *,
        {% for name, factor in {'p10': 0.8, 'p50': 1, 'p90': 1.25}.items() -%}
            coalesce(paid_per_task * {{ factor }}, remaining_{{ name }} * overhead) as hours_{{ name }},
        {% endfor -%}
        case
            when status = 'finished' and effort_hours > 0 then effort_hours / n_tasks
            else coalesce(paid_per_task, remaining_p50)
        end as hours_per_task,
        cast(coalesce(
            case when is_in_the_wages_currency then {{ settings.fair_wage or 'null' }} end, hourly_rate
        ) as double) as fair_wage
    from with_overhead

),

priced as (

    select
        *,
        {% for name, suffix in {'p10': '_p10', 'p50': '', 'p90': '_p90'}.items() -%}
            tasks_to_do{{ suffix }} * (1 + fee_rate)
            * coalesce(reward_per_task * paid_share, hourly_rate * hours_{{ name }}) as cost_{{ name }},
        {% endfor -%}
        case when n_tasks > 0 then amount else 0 * coalesce(reward_per_task, hourly_rate) end as cost_so_far
    from timed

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
    tasks_to_do * hours_p50 as hours_left,
    3600 * hours_per_task as seconds_per_task,
    reward_per_task,
    cost_so_far,
    cost_p50 as cost_to_finish,
    cost_p10 as cost_to_finish_p10,
    cost_p90 as cost_to_finish_p90,
    case when reward_per_task is null then hourly_rate else hourly_wage end as hourly_wage,
    median_hourly_wage,
    coalesce(reward_per_task / hours_per_task, hourly_rate) as expected_hourly_wage,
    fair_wage,
    fair_wage * hours_per_task as fair_reward,
    currency,
    tasks_to_do - tasks_left as expected_rework,
    (1 + fee_rate) * coalesce(reward_per_task * paid_share, hourly_rate * hours_p50) as cost_per_task,
    case
        when paid_hours is not null then 'paid_hours'
        when effort_hours is not null then 'time_on_task'
        else 'borrowed'
    end as hours_basis,
    budget,
    -- The cost's logarithm is taken as logistic, through its three quantiles.
    case
        when cost_so_far > budget + 0.005 then 1
        when closes_first then null
        when cost_p90 > cost_p10 and cost_p10 > 0 and budget > cost_so_far
            then 1 / (1 + exp(least(
                ln((budget - cost_so_far) / cost_p50) * ln(81) / ln(cost_p90 / cost_p10), 50
            )))
        else cast(cost_so_far + cost_p50 > budget + 0.005 as integer)
    end as over_budget_probability
from priced
