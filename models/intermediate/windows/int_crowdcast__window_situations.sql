{{ config(enabled=crowdcast.has_log(), materialized='view') }}

{#- A companion's series may end before the cutoff. #}
{%- set silent = 'series.cutoff_hour - series.end_hour' %}

select
    series.purpose,
    series.pool_id,
    series.is_pooled,
    series.is_companion,
    series.may_share_people,
    series.share_left,
    series.correlation,
    series.window_id,
    series.job_id,
    series.cutoff_at,
    series.tasks_done,
    series.tasks_left,
    {{ crowdcast.struct_of({
        'zone': crowdcast.text_literal(crowdcast.settings().timezone),
        'workweek': crowdcast.text_literal(crowdcast.settings().workweek | join),
        'cutoff': crowdcast.seconds('series.cutoff_at'),
        'seen_until': crowdcast.seconds('coalesce(series.seen_until, series.hour_at)'),
        'launch': crowdcast.seconds('series.launch_at'),
        'last_task': crowdcast.seconds('series.last_task_at'),
        'tasks_done': 'cast(series.tasks_done as double)',
        'tasks_left': 'cast(series.tasks_left as double)',
        'hours_per_task': 'series.hours_per_task',
        'open_tasks': 'cast(series.open_tasks as double)',
        'open_hours': 'series.open_hours',
        'open_contributors': 'cast(series.open_contributors as double)',
        'follows_its_type': 'series.is_latest_of_its_type',
        'predecessor_is_over': 'coalesce(predecessors.known_at <= series.cutoff_at, false)',
        'tasks': crowdcast.with_zeros_after('series.tasks', silent),
        'hours': crowdcast.with_zeros_after('series.hours', silent),
        'contributors': crowdcast.with_zeros_after('series.contributors', silent),
        'joiners': crowdcast.with_zeros_after('series.new_contributors', silent),
        'type_rhythm': 'rhythms.rhythm',
        'earlier_sizes': 'earlier.sizes',
        'earlier_hours_before': 'earlier.hours_before',
        'earlier_hours_after': 'earlier.hours_after',
        'timesheet': 'timesheets.timesheet',
        'days_off': 'days_off.days_off',
    }) }} as situation
from {{ ref('int_crowdcast__window_series') }} as series
left join {{ ref('int_crowdcast__type_rhythms') }} as rhythms
    on
        series.job_type = rhythms.job_type
        and floor({{ crowdcast.seconds('series.hour_at') }} / 86400) = rhythms.day_number
        and series.tasks_done > 0
left join {{ ref('int_crowdcast__finishes') }} as predecessors
    on series.predecessor_id = predecessors.job_id
left join {{ ref('int_crowdcast__window_earlier_jobs') }} as earlier
    on series.window_id = earlier.window_id
left join {{ ref('int_crowdcast__window_timesheets') }} as timesheets
    on
        series.purpose = timesheets.purpose and series.is_pooled = timesheets.is_pooled
        and series.window_id = timesheets.window_id
left join {{ ref('int_crowdcast__window_days_off') }} as days_off
    on series.purpose = days_off.purpose and series.window_id = days_off.window_id
