{{ config(alias='job_quality', enabled=crowdcast.has_labels()) }}

with contributors as (

    select
        quality.job_id,
        count(*) as n_contributors,
        count(case when quality.is_unreliable then 1 end) as n_unreliable,
        count(case when replacement.should_replace then 1 end) as n_to_replace,
        round(sum(quality.accuracy * quality.n_checked) / nullif(sum(quality.n_checked), 0), 6) as accuracy,
        coalesce(sum(case when replacement.should_replace then quality.n_labels end), 0)
        / sum(quality.n_labels) as labels_share_to_replace
    from {{ ref('crowdcast__contributor_quality') }} as quality
    left join {{ ref('crowdcast__contributor_replacement') }} as replacement
        on quality.job_id = replacement.job_id and quality.contributor_id = replacement.contributor_id
    group by quality.job_id

),

-- A label of accuracy a moves the log odds of the truth by (2a - 1) ln(a / (1 - a)) on average.
gains as (

    select
        job_id,
        (2 * least(greatest(accuracy, 0.6), 0.99) - 1)
        * ln(least(greatest(accuracy, 0.6), 0.99) / (1 - least(greatest(accuracy, 0.6), 0.99))) as gain
    from contributors

),

-- One more task answers all of an item's questions.
items as (

    select
        answers.job_id,
        bool_or(answers.needs_more_labels) as needs_more_labels,
        count(answers.confidence) = 0 as is_unchecked,
        max(case
            when answers.needs_more_labels
                then least(10, coalesce(ceil((
                    ln({{ var('crowdcast_label_confidence') | int }})
                    - ln(100 - {{ var('crowdcast_label_confidence') | int }})
                    - ln((answers.confidence + 1e-9) / (1 - answers.confidence))
                ) / gains.gain), 1))
        end) as extra_labels
    from {{ ref('crowdcast__item_labels') }} as answers
    inner join gains on answers.job_id = gains.job_id
    group by answers.job_id, answers.item_id

),

doubts as (

    select
        job_id,
        count(*) as n_items,
        count(case when needs_more_labels then 1 end) as n_uncertain_items,
        count(case when is_unchecked then 1 end) as n_unchecked_items,
        cast(sum(extra_labels) as bigint) as extra_labels
    from items
    group by job_id

),

kinds as (

    select
        job_id,
        case when min(kind) = max(kind) then min(kind) else 'several' end as kind
    from {{ ref('crowdcast__label_kinds') }}
    where n_labels > 0
    group by job_id

),

pace as (

    {% if crowdcast.has_log() -%}
        select
            tasks.job_id,
            avg(cast(coalesce(replacement.should_replace, false) as integer)) as share_to_replace,
            max(pay.seconds_per_task) as seconds_per_task,
            max(pay.cost_per_task) as cost_per_task,
            max(outlook.forecast) as forecast
        from {{ ref('crowdcast__tasks') }} as tasks
        inner join {{ ref('crowdcast__jobs') }} as jobs on tasks.job_id = jobs.job_id
        inner join {{ ref('crowdcast__job_costs') }} as pay on tasks.job_id = pay.job_id
        left join {{ ref('crowdcast__job_outlook') }} as outlook
            on tasks.job_id = outlook.job_id and outlook.metric = 'tasks'
        left join {{ ref('crowdcast__contributor_replacement') }} as replacement
            on tasks.job_id = replacement.job_id and tasks.contributor_id = replacement.contributor_id
        where
            tasks.job_id in (select contributors.job_id from contributors)
            and {{ crowdcast.hours_between('tasks.submitted_at', 'jobs.last_task_at') }} < 24
        group by tasks.job_id
    {%- else -%}
        select
            '' as job_id,
            0e0 as share_to_replace,
            0e0 as seconds_per_task,
            0e0 as cost_per_task,
            0e0 as forecast
        where false
    {%- endif %}

)

select
    kinds.job_id,
    kinds.kind,
    doubts.n_items,
    contributors.n_contributors,
    contributors.accuracy,
    contributors.n_unreliable,
    contributors.n_to_replace,
    contributors.labels_share_to_replace,
    pace.share_to_replace as throughput_share_to_replace,
    pace.share_to_replace * pace.forecast as forecast_tasks_to_replace,
    coalesce(doubts.n_uncertain_items, 0) as n_uncertain_items,
    coalesce(doubts.extra_labels, 0) as extra_labels,
    coalesce(doubts.extra_labels, 0) * pace.seconds_per_task / 3600 as extra_hours,
    coalesce(doubts.extra_labels, 0) * pace.cost_per_task as extra_cost,
    coalesce(doubts.n_unchecked_items, 0) as n_unchecked_items
from kinds
inner join contributors on kinds.job_id = contributors.job_id
left join doubts on kinds.job_id = doubts.job_id
left join pace on kinds.job_id = pace.job_id
