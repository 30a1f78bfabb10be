{{ config(enabled=crowdcast.has_log(), materialized='view') }}

with pools as (

    select
        purpose,
        pool_id,
        min(coalesce(seen_until, cutoff_at)) as known_at
    from {{ ref('int_crowdcast__pool_members') }}
    where pool_id is not null
    group by purpose, pool_id

),

handovers as (

    select
        pools.purpose,
        pools.pool_id,
        {{ crowdcast.unordered_list(crowdcast.struct_of({
            'from_job_id': 'moves.from_job_id', 'to_job_id': 'moves.to_job_id',
            'helping_share': 'moves.helping_share',
        })) }} as handovers
    from pools
    inner join {{ ref('int_crowdcast__handovers') }} as moves
        on
            pools.known_at >= moves.known_at
            and {{ crowdcast.add_hours('pools.known_at', -24 * 365) }} < moves.known_at
    group by pools.purpose, pools.pool_id

),

starts as (

    select
        pools.purpose,
        pools.pool_id,
        days.is_hire,
        days.day_number,
        sum(days.hours) as hours,
        sum(days.colleagues_seconds) / 3600 as colleagues_hours
    from pools
    inner join {{ ref('int_crowdcast__newcomer_days') }} as days
        on {{ crowdcast.day_number(crowdcast.local_date('pools.known_at')) }} >= days.known_on_day
    group by pools.purpose, pools.pool_id, days.is_hire, days.day_number

),

-- An hour at full pace stands beside the evidence. Nobody is expected to start faster than their colleagues.
newcomers as (

    select
        purpose,
        pool_id,
        {{ crowdcast.unordered_list(crowdcast.struct_of({
            'is_hire': 'is_hire', 'day_number': 'cast(day_number as integer)',
            'pace': 'least((colleagues_hours + 1e0) / (hours + 1), 1)',
        })) }} as newcomers
    from starts
    group by purpose, pool_id

),

plans as (

    select
        {{ crowdcast.unordered_list(crowdcast.struct_of({
            'scenario': 'scenario', 'job_id': 'job_id', 'contributor_id': 'contributor_id', 'people': 'people',
            'share': 'share', 'first_day': 'first_day', 'last_day': 'last_day',
            'tasks_to_do': 'cast(tasks_to_do as double)', 'share_left': 'share_left',
        })) }} as plans
    from {{ ref('int_crowdcast__plan_rows') }}
    where scenario_is_sound

),

unreliable as (

    select {{ crowdcast.unordered_list('contributor_id') }} as people
    {% if crowdcast.has_labels() -%}
        from {{ ref('int_crowdcast__verdicts') }}
        where verdict = 'unreliable'
    {%- else -%}
        from (select '' as contributor_id) as nobody
        where false
    {%- endif %}

)

select
    pools.purpose,
    pools.pool_id,
    {{ crowdcast.struct_of({
        'plans': "case when pools.purpose = 'live' then plans.plans end",
        'handovers': 'handovers.handovers',
        'newcomers': 'newcomers.newcomers',
        'unreliable': "case when pools.purpose = 'live' then unreliable.people end",
    }) }} as context
from pools
cross join plans
cross join unreliable
left join handovers on pools.purpose = handovers.purpose and pools.pool_id = handovers.pool_id
left join newcomers on pools.purpose = newcomers.purpose and pools.pool_id = newcomers.pool_id
