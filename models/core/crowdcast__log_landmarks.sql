{{ config(alias='log_landmarks', **crowdcast.only_gains_rows(['built_at'])) }}

with build as (

    select * from {{ ref('crowdcast__build_info') }}

),

{% if crowdcast.has_log() -%}
    jobs as (

        select
            job_id,
            status = 'running'
            or row_number() over (order by last_task_at desc nulls last, job_id asc) <= 20 as is_marked
        from {{ ref('crowdcast__jobs') }}

    ),

    worked_hours as (

        select
            active.*,
            row_number() over (partition by active.job_id order by active.hour_at desc) as recency
        from {{ ref('core_crowdcast__active_hours') }} as active
        inner join jobs on active.job_id = jobs.job_id
        where jobs.is_marked

    ),
{%- endif %}

marks as (

    select
        '' as input_name,
        '' as subject_id,
        {{ crowdcast.time_literal(none) }} as occurred_at,
        '' as fingerprint,
        cast(null as bigint) as hour_tasks
    where false

    {% if crowdcast.has_log() -%}
        union all

        -- The last task of a job's 1st, 2nd, 4th, 8th... latest hour, so that an export of any
        -- stretch of its life holds some. The latest hour may still be filling.
        select
            'tasks' as input_name,
            worked_hours.job_id as subject_id,
            worked_hours.last_task_at as occurred_at,
            min({{ crowdcast.contributor_fingerprint('people.contributor_id') }}) as fingerprint,
            max(case when worked_hours.recency > 1 then worked_hours.tasks end) as hour_tasks
        from worked_hours
        inner join {{ ref('core_crowdcast__contributor_job_hours') }} as people
            on worked_hours.job_id = people.job_id and worked_hours.last_task_at = people.last_task_at
        where (worked_hours.recency & (worked_hours.recency - 1)) = 0
        group by worked_hours.job_id, worked_hours.last_task_at
    {%- endif %}

    {% for input_name, rows in crowdcast.untimed_landmarks().items() -%}
        union all

        select
            '{{ input_name }}' as input_name,
            subject_id,
            null as occurred_at,
            md5(content) as fingerprint,
            null as hour_tasks
        from (
            select * from ({{ rows }}) as candidates
            order by subject_id desc, content desc
            limit 10
        ) as chosen
    {% endfor %}

),

landmarks as (

    select
        build.built_at,
        marks.*
    from marks
    cross join build

)

{{ crowdcast.add_to_stored('landmarks') }}
