{{ config(enabled=crowdcast.has_log(), materialized='view') }}

with days_off as (

    select
        *,
        {{ crowdcast.day_number('starts_on') }} as first_day,
        {{ crowdcast.day_number('ends_on') }} as last_day
    from {{ ref('crowdcast__days_off') }}

),

applying as (

    select
        windows.purpose,
        windows.window_id,
        windows.hour_at,
        -1 as person,
        days_off.*
    from {{ ref('int_crowdcast__windows') }} as windows
    inner join days_off on days_off.job_id is null or windows.job_id = days_off.job_id
    where days_off.contributor_id is null

    union all

    select
        windows.purpose,
        windows.window_id,
        windows.hour_at,
        people.person,
        days_off.*
    from {{ ref('int_crowdcast__window_people') }} as people
    inner join {{ ref('int_crowdcast__windows') }} as windows on people.window_id = windows.window_id
    inner join days_off on people.contributor_id = days_off.contributor_id
    where days_off.job_id is null or windows.job_id = days_off.job_id

)

select
    purpose,
    window_id,
    {{ crowdcast.unordered_list(crowdcast.struct_of({
        'person': 'person',
        'names_the_job': 'case when job_id is null then 0 else 1 end',
        'first_day': 'first_day',
        'last_day': 'last_day',
        'share': 'share',
    })) }} as days_off
from applying
where
    last_day
    >= ({{ crowdcast.seconds('hour_at') }} / 3600 - {{ var('crowdcast_history_hours') | int }}) / 24 - 2
group by purpose, window_id
