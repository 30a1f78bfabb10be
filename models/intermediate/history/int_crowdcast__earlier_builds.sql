with landmarks as (

    select * from {{ ref('crowdcast__log_landmarks') }}

),

{% if crowdcast.has_log() -%}
    tasks as (

        select distinct
            tasks.job_id,
            tasks.submitted_at,
            tasks.hour_at,
            tasks.contributor_id
        from {{ ref('crowdcast__tasks') }} as tasks
        where exists (
            select 1 from landmarks
            where landmarks.subject_id = tasks.job_id and landmarks.occurred_at = tasks.submitted_at
        )

    ),

    -- A task is found at the same instant, by the same person, in an hour within twice the size.
    found_tasks as (

        select distinct
            landmarks.built_at,
            landmarks.subject_id,
            landmarks.occurred_at
        from landmarks
        inner join tasks
            on landmarks.subject_id = tasks.job_id and landmarks.occurred_at = tasks.submitted_at
        inner join {{ ref('core_crowdcast__active_hours') }} as active
            on tasks.job_id = active.job_id and tasks.hour_at = active.hour_at
        where
            coalesce(
                landmarks.fingerprint = {{ crowdcast.contributor_fingerprint('tasks.contributor_id') }}, true
            )
            and coalesce(abs(ln((active.tasks + 2e0) / (landmarks.hour_tasks + 2))) < ln(2), true)

    ),
{%- endif %}

{% for input_name, rows in crowdcast.untimed_landmarks().items() -%}
    found_{{ input_name }} as (

        select distinct
            given.subject_id,
            md5(given.content) as fingerprint
        from ({{ rows }}) as given
        where
            given.subject_id in (select landmarks.subject_id from landmarks)
            and md5(given.content) in (select landmarks.fingerprint from landmarks)

    ),
{% endfor %}

sought as (

    select
        built_at,
        input_name,
        subject_id,
        false as is_found,
        false as is_later
    from landmarks
    where false

    {% if crowdcast.has_log() -%}
        union all

        -- is_found is null for a landmark outside the time that today's log covers.
        select
            landmarks.built_at,
            landmarks.input_name,
            landmarks.subject_id,
            case
                when landmarks.occurred_at between jobs.first_task_at and jobs.last_task_at
                    then found_tasks.built_at is not null
            end as is_found,
            landmarks.occurred_at > jobs.last_task_at as is_later
        from landmarks
        left join {{ ref('crowdcast__jobs') }} as jobs on landmarks.subject_id = jobs.job_id
        left join found_tasks
            on
                landmarks.built_at = found_tasks.built_at and landmarks.subject_id = found_tasks.subject_id
                and landmarks.occurred_at = found_tasks.occurred_at
        where landmarks.input_name = 'tasks'
    {%- endif %}

    {% for input_name in crowdcast.untimed_landmarks() -%}
        union all

        select
            landmarks.built_at,
            landmarks.input_name,
            landmarks.subject_id,
            found.fingerprint is not null as is_found,
            false as is_later
        from landmarks
        left join found_{{ input_name }} as found
            on landmarks.subject_id = found.subject_id and landmarks.fingerprint = found.fingerprint
        where landmarks.input_name = '{{ input_name }}'
    {% endfor %}

),

by_subject as (

    select
        built_at,
        input_name,
        subject_id,
        count(case when is_found then 1 end) as n_found,
        count(is_found) as n_sought,
        count(case when is_later then 1 end) as n_later
    from sought
    group by built_at, input_name, subject_id

),

-- Work is the same where at least half of the landmarks are found.
judged as (

    select
        *,
        2 * n_found >= greatest(n_sought, 1) as is_same_subject,
        2 * sum(n_found) over one_input >= greatest(sum(n_sought) over one_input, 1) as is_same_input
    from by_subject
    window one_input as (partition by built_at, input_name)

)

select
    built_at,
    case when input_name = 'tasks' then subject_id end as job_id,
    is_same_subject as is_same_job,
    -- Backtests pool their jobs, so one that is plainly other work spoils them.
    bool_and(is_same_input and (is_same_subject or input_name != 'tasks' or n_sought < 3))
        over (partition by built_at) as is_same_work,
    n_later as n_later_landmarks
from judged
