{{ config(enabled=crowdcast.has_log(), materialized='view') }}

{%- set as_of = crowdcast.seconds('build.as_of') %}

with names as (

    select
        window_id,
        {{ crowdcast.ordered_list('contributor_id', 'person', type=none) }} as people
    from {{ ref('int_crowdcast__window_people') }}
    where is_pooled or purpose = 'live'
    group by window_id

),

-- Each question holds a check: the chance that so many tasks arrive between two moments.
asked as (

    select
        windows.*,
        names.people,
        jobs.priority,
        jobs.job_type,
        lower(jobs.language) as language,
        links.depends_on,
        crowds.daily_contributors,
        -- A job that has stopped short holds back those that depend on it.
        case
            when windows.purpose = 'live' and upstream.status = 'inactive'
                then 1 - upstream.n_counted * 1e0 / upstream.target_tasks
        end as upstream_share_left,
        coalesce(windows.cutoff_at >= pooled.staffed_at or windows.tasks_done = 0, false)
        and windows.may_share_people as shares_people,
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
    left join names on windows.window_id = names.window_id
    left join {{ ref('int_crowdcast__pooled_jobs') }} as pooled on windows.job_id = pooled.job_id
    left join {{ ref('int_crowdcast__daily_crowds') }} as crowds on windows.job_id = crowds.job_id
    left join {{ ref('int_crowdcast__dependencies') }} as links
        on windows.job_id = links.job_id and links.fault is null
    left join {{ ref('crowdcast__jobs') }} as upstream on links.depends_on = upstream.job_id

)

select
    purpose,
    is_pooled,
    pool_id,
    {{ crowdcast.struct_of({
        'window_id': 'window_id',
        'situation': 'situation',
        'question': crowdcast.struct_of({
            'horizon': 'horizon',
            'level': var('crowdcast_level') | int,
            'today': 'today',
            'closes': 'closes',
            'check_from': 'check_from',
            'check_until': 'check_until',
            'check_tasks': 'cast(check_tasks as double)',
            'wants_finish': "purpose in ('live', 'completion', 'launch')",
        }),
        'terms': crowdcast.struct_of({
            'job_id': 'job_id',
            'people': 'people',
            'is_companion': 'is_companion',
            'shares_people': 'shares_people',
            'priority': 'priority',
            'job_type': 'job_type',
            'language': 'language',
            'depends_on': 'depends_on',
            'share_left': 'share_left',
            'upstream_share_left': 'upstream_share_left',
            'daily_people': 'cast(daily_contributors as double)',
            'correlation': 'cast(correlation as double)',
        }),
    }) }} as member
from asked
