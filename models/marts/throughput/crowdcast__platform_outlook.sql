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
        'tasks' as metric,
        {{ crowdcast.quantile('tasks', tail) }} as lower_bound,
        {{ crowdcast.quantile('tasks', 1 - tail) }} as upper_bound
    from futures

    union all

    select
        'hours' as metric,
        {{ crowdcast.quantile('hours', tail) }} as lower_bound,
        {{ crowdcast.quantile('hours', 1 - tail) }} as upper_bound
    from futures

)

select
    jobs.*,
    least(round(bounds.lower_bound, 6), jobs.forecast) as lower_bound,
    greatest(round(bounds.upper_bound, 6), jobs.forecast) as upper_bound
from jobs
inner join bounds on jobs.metric = bounds.metric
