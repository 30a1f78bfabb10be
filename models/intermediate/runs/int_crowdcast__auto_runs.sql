{{ config(enabled=crowdcast.has_log(), materialized='ephemeral') }}

{%- set as_of = crowdcast.seconds('build.as_of') %}

-- Each question holds a check: the chance that so many tasks arrive between two moments.
with asked as (

    select
        {{ crowdcast.spread() }}
        windows.*,
        case
            when windows.purpose in ('live', 'backtest') then {{ var('crowdcast_horizon') | int }}
            when windows.purpose = 'thesis' then 24
            else 0
        end as horizon,
        case when windows.purpose = 'live' then {{ as_of }} end as today,
        -- The log does not say when a closing time was set, so only a live forecast knows it.
        case when windows.purpose = 'live' then {{ crowdcast.seconds('jobs.closed_at') }} end as closes,
        -- A shift's last task falls a little before its usual end, so a silence has two hours' grace.
        {{ crowdcast.seconds('windows.cutoff_at') }}
        + case when windows.purpose = 'silence' then 7200 else 0 end as check_from,
        case
            when windows.purpose = 'live' then {{ crowdcast.seconds('jobs.deadline_at') }}
            when windows.purpose in ('silence', 'slowdown') then {{ as_of }}
        end as check_until,
        case
            when windows.purpose = 'live' then windows.tasks_left
            else jobs.n_tasks - windows.tasks_done + 1
        end as check_tasks
    from {{ ref('int_crowdcast__window_situations') }} as windows
    inner join {{ ref('crowdcast__jobs') }} as jobs on windows.job_id = jobs.job_id
    cross join {{ ref('crowdcast__build_info') }} as build

)

select
    purpose,
    window_id,
    job_id,
    cutoff_at,
    training_hours,
    tasks_done,
    tasks_left,
    crowdcast_foresee(
        situation,
        {{ crowdcast.struct_of({
            'horizon': 'horizon',
            'level': var('crowdcast_level') | int,
            'today': 'today',
            'closes': 'closes',
            'check_from': 'check_from',
            'check_until': 'check_until',
            'check_tasks': 'cast(check_tasks as double)',
            'wants_finish': "purpose in ('live', 'completion', 'launch')",
        }) }}
    ) as outlook
from asked
