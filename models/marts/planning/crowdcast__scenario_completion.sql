{{ config(alias='scenario_completion', enabled=crowdcast.has_log()) }}

-- Half a plan would give a date that nobody asked about.
with plans as (

    select * from {{ ref('int_crowdcast__plan_rows') }} as given
    where scenario is not null and not exists (
        select 1 from {{ ref('crowdcast__rejected_plans') }} as rejected
        where rejected.scenario = given.scenario
    )

),

scenarios as (

    select 'as_is' as scenario

    union distinct

    select scenario from plans

),

targets as (

    select
        scenario,
        job_id,
        max(tasks_to_do) as tasks_to_do
    from plans
    group by scenario, job_id

),

changed as (

    select
        job_id,
        (outcome).scenario as scenario,
        {% for quantile in ['p10', 'p50', 'p90'] -%}
            {{ crowdcast.finish_at(quantile, 'outcome') }} as finish_{{ quantile }},
        {% endfor -%}
        (outcome).chance as deadline_probability,
        (outcome).time_factor as time_factor
    from (
        select
            job_id,
            cutoff_at,
            {{ crowdcast.explode('(outlook).scenarios') }} as outcome
        from {{ ref('int_crowdcast__live_outlooks') }}
        where purpose = 'live'
    ) as outcomes

),

compared as (

    select
        scenarios.scenario,
        as_is.job_id,
        {% for column in ['finish_p10', 'finish_p50', 'finish_p90', 'deadline_probability'] -%}
            case when changed.job_id is null then as_is.{{ column }} else changed.{{ column }} end
                as {{ column }},
        {% endfor -%}
        coalesce(targets.tasks_to_do * priced.cost_per_task, priced.cost_to_finish)
        * case when priced.pay_basis = 'per_hour' then coalesce(changed.time_factor, 1) else 1 end
            as cost_to_finish,
        priced.currency,
        as_is.deadline_at,
        as_is.cutoff_at,
        as_is.finish_p50 as finish_as_is
    from scenarios
    cross join {{ ref('crowdcast__job_completion') }} as as_is
    inner join {{ ref('crowdcast__job_costs') }} as priced on as_is.job_id = priced.job_id
    left join changed on scenarios.scenario = changed.scenario and as_is.job_id = changed.job_id
    left join targets on scenarios.scenario = targets.scenario and as_is.job_id = targets.job_id

)

select
    scenario,
    job_id,
    finish_p10,
    finish_p50,
    finish_p90,
    deadline_probability,
    cost_to_finish,
    currency,
    deadline_at,
    case
        when not {{ crowdcast.is_never('greatest(finish_as_is, finish_p50)', 'cutoff_at') }}
            then {{ crowdcast.hours_between('finish_as_is', 'finish_p50') }} / 24
    end as days_later
from compared
