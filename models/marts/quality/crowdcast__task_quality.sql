{{ config(alias='task_quality', enabled=crowdcast.has_events() and crowdcast.has_labels()) }}

{%- set features = [
    'n_events', 'n_mouse_moves', 'n_clicks', 'n_scrolls', 'n_keys', 'n_pastes', 'n_field_visits',
    'n_field_changes', 'n_tabs', 'n_deletions', 'n_unique_keys', 'n_fields', 'mouse_travel',
    'scroll_travel', 'total_seconds', 'seconds_off_focus', 'seconds_between_keys',
    'seconds_to_first_action', 'seconds_after_last_change', 'longest_pause', 'n_pauses',
    'row_number() over (partition by tasks.job_id, tasks.contributor_id order by prints.started_at, tasks.task_id)',
] -%}

-- A task is right or wrong by gold, or else by an answer that needs no more labels.
with tasks as (

    select
        questions.job_id,
        votes.task_id,
        min(votes.contributor_id) as contributor_id,
        min(case
            when
                not items.needs_more_labels and items.basis != 'one_contributor'
                and (questions.is_right_or_wrong or questions.has_classes)
                then cast(votes.label = items.label as integer)
        end) as is_right,
        count(*) over (partition by votes.task_id) as n_jobs_with_this_id
    from {{ ref('core_crowdcast__votes') }} as votes
    inner join {{ ref('core_crowdcast__questions') }} as questions
        on votes.question_id = questions.question_id
    inner join {{ ref('crowdcast__item_labels') }} as items
        on
            questions.job_id = items.job_id and questions.question = items.question
            and votes.item_id = items.item_id
    group by questions.job_id, votes.task_id
    -- Events cannot be told apart where several people share a task's id.
    having count(distinct votes.contributor_id) = 1

),

traced as (

    select
        tasks.*,
        {{ crowdcast.list_of(features) }} as features,
        row_number() over (order by tasks.job_id, tasks.task_id) as place
    from tasks
    inner join {{ ref('crowdcast__task_fingerprints') }} as prints on tasks.task_id = prints.task_id
    where prints.job_id = tasks.job_id or (prints.job_id is null and tasks.n_jobs_with_this_id = 1)

),

predicted as (

    select
        unnest(crowdcast_score_traces({{ crowdcast.ordered_list(crowdcast.struct_of({
            'contributor_id': 'contributor_id', 'is_right': 'is_right', 'features': 'features'
        }), 'place', type=none) }})) as chance_right,
        unnest(generate_series(1, count(*))) as place
    from traced
    having count(*) > 0

),

scored as (

    select
        traced.job_id,
        traced.task_id,
        traced.contributor_id,
        traced.is_right = 1 as is_right,
        predicted.chance_right
    from traced
    inner join predicted on traced.place = predicted.place

),

validation as (

    {{ crowdcast.auc('scored', 'chance_right', 'is_right') }}

)

select
    scored.*,
    validation.auc as model_auc,
    coalesce(scored.chance_right < 0.3 and validation.auc >= 0.65, false) as is_suspect,
    case when scored.chance_right is null then 'too_few_known_outcomes' end as reason
from scored
left join validation on true
