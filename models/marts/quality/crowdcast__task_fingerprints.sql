{{ config(alias='task_fingerprints', enabled=crowdcast.has_events()) }}

with events as (

    select
        coalesce(job_id, '') as job_id,
        task_id,
        lower(event_type) as event_type,
        {{ crowdcast.seconds('occurred_at') }} as second_at,
        lower(key_name) as key_name,
        field_name,
        x,
        y
    from {{ ref('core_crowdcast__event_rows') }}
    where rejection is null

),

steps as (

    select
        *,
        second_at - min(second_at) over task as since_start,
        max(second_at) over task - second_at as until_end,
        second_at - lag(second_at) over in_order as pause,
        second_at - lag(second_at) over of_its_type as since_same_type,
        sqrt(power(x - lag(x) over of_its_type, 2) + power(y - lag(y) over of_its_type, 2)) as distance,
        coalesce(
            min(case when event_type = 'focus' then second_at end)
                over (in_order rows between 1 following and unbounded following),
            max(second_at) over task
        ) - second_at as until_focus
    from events
    window
        task as (partition by job_id, task_id),
        in_order as (partition by job_id, task_id order by second_at, event_type, x, y),
        of_its_type as (partition by job_id, task_id, event_type order by second_at, x, y)

)

select
    nullif(job_id, '') as job_id,
    task_id,
    {{ crowdcast.from_seconds('min(second_at)') }} as started_at,
    count(*) as n_events,
    {% for name, event_type in {
        'mouse_moves': 'mousemove', 'clicks': 'click', 'scrolls': 'scroll', 'keys': 'keydown',
        'pastes': 'paste', 'field_visits': 'field_focus', 'field_changes': 'field_change',
    }.items() -%}
        count(case when event_type = '{{ event_type }}' then 1 end) as n_{{ name }},
    {% endfor -%}
    count(case when key_name = 'tab' then 1 end) as n_tabs,
    count(case when key_name in ('backspace', 'delete') then 1 end) as n_deletions,
    -- The recorder hides which keys were typed, and reports only how many different ones.
    cast(coalesce(
        max(case when event_type = 'unique_keys' then x end), count(distinct key_name)
    ) as bigint) as n_unique_keys,
    count(distinct field_name) as n_fields,
    round(coalesce(sum(case when event_type = 'mousemove' then distance end), 0), 3) as mouse_travel,
    round(coalesce(sum(case when event_type = 'scroll' then distance end), 0), 3) as scroll_travel,
    round(max(since_start), 3) as total_seconds,
    round(coalesce(sum(case when event_type = 'blur' then until_focus end), 0), 3)
        as seconds_off_focus,
    round({{ crowdcast.quantile("case when event_type = 'keydown' then since_same_type end", 0.5) }}, 3)
        as seconds_between_keys,
    round(min(case when event_type in ('click', 'keydown') then since_start end), 3)
        as seconds_to_first_action,
    round(min(case when event_type = 'field_change' then until_end end), 3)
        as seconds_after_last_change,
    round(coalesce(max(pause), 0), 3) as longest_pause,
    count(case when pause > 2 then 1 end) as n_pauses
from steps
group by job_id, task_id
