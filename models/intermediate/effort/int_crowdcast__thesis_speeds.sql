{{ config(enabled=crowdcast.has_log()) }}

{%- set launch_hour = crowdcast.hour_of('launch_at') %}

-- Fit speed = a + b * entities (the thesis's equation 3.3) for each job, by least MAPE over the
-- 30 jobs before it, from the whole hours that they had done by its launch.
with jobs as (

    select
        job_id,
        coalesce(n_entities, 0) as n_entities,
        {{ launch_hour }} as launch_hour_at
    from {{ ref('int_crowdcast__job_sizes') }}

),

measured_hours as (

    select * from {{ ref('core_crowdcast__active_hours') }}
    where tokens > 0 and work_ms > 0

),

measured_jobs as (

    select
        job_id,
        min(hour_at) as known_at
    from measured_hours
    group by job_id

),

earlier_jobs as (

    {{ crowdcast.latest_jobs_before('jobs', 'launch_hour_at', 'measured_jobs', 30) }}

),

earlier_speeds as (

    select
        jobs.job_id,
        earlier.job_id as earlier_job_id,
        earlier.n_entities,
        sum(measured_hours.tokens) * 60000e0 / sum(measured_hours.work_ms) as speed,
        greatest(max(earlier.n_entities) over this_job, jobs.n_entities, 1) as most_entities,
        count(*) over this_job as n_earlier_jobs,
        max(earlier.n_entities) over this_job
        > min(earlier.n_entities) over this_job as entities_vary
    from jobs
    inner join earlier_jobs on jobs.job_id = earlier_jobs.job_id
    inner join jobs as earlier on earlier_jobs.earlier_job_id = earlier.job_id
    inner join measured_hours
        on earlier.job_id = measured_hours.job_id and jobs.launch_hour_at > measured_hours.hour_at
    group by jobs.job_id, jobs.n_entities, earlier.job_id, earlier.n_entities
    window this_job as (partition by jobs.job_id)

),

-- The grid is over b / a, of both signs: the job with most entities may be from an eighth to
-- eight times as fast as one with none.
grid as (

    select
        *,
        {{ crowdcast.explode(crowdcast.sequence('-reach', 'reach')) }} as notch
    from (
        select
            *,
            case when entities_vary and n_earlier_jobs >= 3 then 48 else 0 end as reach
        from earlier_speeds
    ) as with_reach

),

intercepts as (

    select
        *,
        (power(2, notch / 16) - 1) / most_entities as relative_slope,
        speed / (1 + (power(2, notch / 16) - 1) / most_entities * n_entities) as intercept
    from grid

),

-- At a given b / a the error is the mean of |intercept / a - 1|, which is least when a is one
-- of the intercepts. Running sums give that error for each of them.
candidates as (

    select
        *,
        (
            (sum(intercept) over fit - 2 * sum(intercept) over slower) / intercept
            - n_earlier_jobs + 2 * count(*) over slower
        ) / n_earlier_jobs as mape
    from intercepts
    window
        fit as (partition by job_id, notch),
        slower as (partition by job_id, notch order by intercept, earlier_job_id)

),

ranked as (

    select
        *,
        row_number() over (
            partition by job_id order by round(mape, 9), abs(notch), notch, intercept
        ) as fit_rank
    from candidates

)

select
    job_id,
    intercept as speed_a,
    intercept * relative_slope as speed_b,
    n_earlier_jobs
from ranked
where fit_rank = 1
