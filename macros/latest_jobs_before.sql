{#
    For each row of `points` (job_id and the column `moment`), the latest `count` rows of `events`
    (job_id, known_at) from strictly before it. `recency` is 0 for the latest. With `by_type`,
    both have a job_type and only jobs of one type are paired.

    Both go on one timeline, so the cost is one sort and not a comparison of every pair.
#}
{% macro latest_jobs_before(points, moment, events, count, by_type=false) %}
    {%- set pool = 'job_type' if by_type else "''" -%}

    with numbered_events as (
        select
            job_id,
            {{ pool }} as pool,
            known_at,
            row_number() over (partition by {{ pool }} order by known_at, job_id) as number
        from {{ events }}
    ),

    timeline as (
        select distinct job_id, {{ pool }} as pool, {{ moment }} as moment, null as number
        from {{ points }}
        union all
        select null as job_id, pool, known_at as moment, number
        from numbered_events
    ),

    latest as (
        select
            job_id,
            pool,
            moment,
            max(number) over (partition by pool order by moment asc, number asc nulls first) as number
        from timeline
    ),

    steps_back as (
        select *, {{ crowdcast.explode(crowdcast.sequence(0, 'least(number, ' ~ count ~ ') - 1')) }} as recency
        from latest
        where job_id is not null and number is not null
    )

    select
        steps_back.job_id,
        steps_back.moment as {{ moment }},
        numbered_events.job_id as earlier_job_id,
        steps_back.recency
    from steps_back
    inner join numbered_events
        on steps_back.pool = numbered_events.pool
            and steps_back.number - steps_back.recency = numbered_events.number
{% endmacro %}
