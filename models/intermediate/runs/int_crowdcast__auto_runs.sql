{{ config(enabled=crowdcast.has_log(), materialized='ephemeral') }}

with grouped as (

    select
        purpose,
        pool_id,
        {{ crowdcast.unordered_list('member') }} as members
    from {{ ref('int_crowdcast__asked_windows') }}
    where is_pooled
    group by purpose, pool_id

    union all

    select
        purpose,
        pool_id,
        {{ crowdcast.list_of(['member']) }} as members
    from {{ ref('int_crowdcast__asked_windows') }}
    where not is_pooled

),

pools as (

    select
        {{ crowdcast.spread() }}
        grouped.*,
        contexts.context
    from grouped
    left join {{ ref('int_crowdcast__pool_contexts') }} as contexts
        on grouped.purpose = contexts.purpose and grouped.pool_id = contexts.pool_id

),

foreseen as (

    select
        purpose,
        {{ crowdcast.explode('crowdcast_foresee(members, context)') }} as outlook
    from pools

)

select
    foreseen.purpose,
    windows.window_id,
    windows.job_id,
    windows.cutoff_at,
    windows.cutoff_hour - windows.start_hour as training_hours,
    windows.tasks_done,
    windows.tasks_left,
    foreseen.outlook
from foreseen
inner join {{ ref('int_crowdcast__windows') }} as windows on (foreseen.outlook).window_id = windows.window_id
