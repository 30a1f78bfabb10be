{{ config(alias='platform_outlook', enabled=crowdcast.has_log()) }}

{%- set tail = 0.5 - var('crowdcast_level') | int / 200 %}

with jobs as (

    select
        totals.metric,
        totals.cutoff_at,
        totals.horizon,
        count(*) as n_jobs,
        round(sum(totals.forecast), 6) as forecast
    from {{ ref('crowdcast__job_outlook') }} as totals
    group by totals.metric, totals.cutoff_at, totals.horizon

),

-- Paths with one number belong to one future, in every job. Seconds add up exactly, unlike hours.
futures as (

    select
        sum((path).tasks) as tasks,
        sum({{ crowdcast.whole('3600 * (path).tasks * hours_per_task') }}) / 3600 as hours
    from (
        select
            (outlook).hours_per_task as hours_per_task,
            {{ crowdcast.explode('(outlook).paths') }} as path
        from {{ ref('int_crowdcast__live_outlooks') }}
        where purpose = 'live' and tasks_done > 0
    ) as paths
    group by (path).number

),

bounds as (

    select
        {% for metric in ['tasks', 'hours'] -%}
            {{ crowdcast.quantile(metric, tail) }} as {{ metric }}_lower,
            {{ crowdcast.quantile(metric, 1 - tail) }} as {{ metric }}_upper{{ ',' if loop.first }}
        {% endfor %}
    from futures

)

select
    jobs.*,
    least(case when jobs.metric = 'tasks' then bounds.tasks_lower else bounds.hours_lower end, jobs.forecast)
        as lower_bound,
    greatest(case when jobs.metric = 'tasks' then bounds.tasks_upper else bounds.hours_upper end, jobs.forecast)
        as upper_bound
from jobs
cross join bounds
