{#
    What was known of a job at each row of `points` (job_id, job_type, cutoff_at, tasks_done,
    tasks_left): those columns, and `state`, which is what crowdcast_finish takes.
#}
{% macro finish_states(points) %}
    {%- set sequence = ref('int_crowdcast__task_sequence') -%}
    {%- set recent_tasks = 'greatest(floor(points.tasks_done / 4), 1)' -%}

    with moments as (
        select distinct job_id, job_type, cutoff_at, tasks_done, tasks_left from {{ points }}
    ),

    finishes as (
        select * from {{ ref('int_crowdcast__finishes') }}
    ),

    earlier_jobs as (
        {{ crowdcast.latest_jobs_before('moments', 'cutoff_at', 'finishes', 8, by_type=true) }}
    ),

    {#- How long each earlier job still took from the same share of its work. #}
    earlier_points as (
        select
            points.job_id,
            points.cutoff_at,
            points.tasks_done,
            finishes.job_id as earlier_job_id,
            finishes.finished_at,
            finishes.n_tasks,
            power(0.7e0, earlier_jobs.recency) as weight,
            greatest(ceil(finishes.n_tasks * points.tasks_done / (points.tasks_done + points.tasks_left)), 1)
                as task_number
        from moments as points
        inner join earlier_jobs
            on points.job_id = earlier_jobs.job_id and points.cutoff_at = earlier_jobs.cutoff_at
        inner join finishes on earlier_jobs.earlier_job_id = finishes.job_id
    ),

    earlier as (
        select
            earlier_points.job_id,
            earlier_points.cutoff_at,
            earlier_points.tasks_done,
            round(sum(weight), 9) as weight,
            round(sum(weight * ln({{ crowdcast.hours_between('tasks.submitted_at', 'finished_at') }} + 0.25)) / sum(weight), 9)
                as log_hours,
            round(sum(weight * ln(n_tasks)) / sum(weight), 9) as log_size
        from earlier_points
        inner join {{ sequence }} as tasks
            on earlier_points.earlier_job_id = tasks.job_id and earlier_points.task_number = tasks.task_number
        group by earlier_points.job_id, earlier_points.cutoff_at, earlier_points.tasks_done
    )

    select
        points.*,
        {{ crowdcast.struct_of({
            'tasks_done': 'points.tasks_done',
            'tasks_left': 'points.tasks_left',
            'elapsed_hours': 'coalesce(' ~ crowdcast.hours_between('first_task.submitted_at', 'points.cutoff_at') ~ ', 0)',
            'active_hours': 'coalesce(active.active_hour_number, 0)',
            'recent_tasks': recent_tasks,
            'recent_hours': 'coalesce(' ~ crowdcast.hours_between('recent_start.submitted_at', 'points.cutoff_at') ~ ', 0)',
            'earlier_weight': 'coalesce(earlier.weight, 0)',
            'earlier_log_hours': 'earlier.log_hours',
            'earlier_log_size': 'earlier.log_size',
        }) }} as state
    from {{ points }} as points
    left join {{ sequence }} as first_task
        on points.job_id = first_task.job_id and first_task.task_number = 1
    left join {{ sequence }} as recent_start
        on points.job_id = recent_start.job_id
            and greatest(points.tasks_done - {{ recent_tasks }}, 1) = recent_start.task_number
    left join {{ sequence }} as latest_task
        on points.job_id = latest_task.job_id and points.tasks_done = latest_task.task_number
    left join {{ ref('int_crowdcast__active_hours') }} as active
        on points.job_id = active.job_id and {{ crowdcast.hour_of('latest_task.submitted_at') }} = active.hour_at
    left join earlier
        on points.job_id = earlier.job_id
            and points.cutoff_at = earlier.cutoff_at
            and points.tasks_done = earlier.tasks_done
{% endmacro %}


{# The same columns, with the distribution of the time left: `location` and `scale`. #}
{% macro finish_distributions(points) %}
    select
        *,
        finish.location,
        finish.scale
    from (
        select *, crowdcast_finish(state) as finish from ({{ crowdcast.finish_states(points) }}) as states
    ) as predicted
{% endmacro %}


{# The hours within which the job finishes with the given chance. A century stands for never. #}
{% macro hours_to_finish(chance) -%}
    greatest(exp(least(location + scale * ln({{ chance }}e0 / (1 - {{ chance }})), 13.7)) - 0.25, 0)
{%- endmacro %}


{% macro finish_quantiles() -%}
    {%- for name, chance in {'p10': 0.1, 'p50': 0.5, 'p90': 0.9}.items() %}
    {{ crowdcast.add_hours('cutoff_at', crowdcast.hours_to_finish(chance)) }} as finish_{{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
