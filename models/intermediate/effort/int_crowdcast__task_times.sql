{{ config(enabled=crowdcast.has_log()) }}

with evidence as (

    select {{ crowdcast.spread() }} * from {{ ref('int_crowdcast__effort_evidence') }}

),

estimates as (

    select
        job_id,
        n_earlier_jobs,
        n_earlier_of_type,
        crowdcast_effort(jobs) as estimate
    from evidence

),

steadiness as (

    select
        job_id,
        count(*) as n_days,
        round(var_samp(ln(work_ms * 1e0 / tasks)), 9) as variance,
        ln(sum(work_ms) / 1e3 / sum(tasks)) as log_seconds
    from (
        select
            job_id,
            sum(work_ms) as work_ms,
            sum(tasks) as tasks
        from {{ ref('core_crowdcast__active_hours') }}
        where work_ms > 0
        group by job_id, {{ crowdcast.local_date('hour_at') }}
        having sum(tasks) >= 10
    ) as days
    group by job_id
    having count(*) >= 3

),

-- The model allows for the drift of a typical job. Against a job's own days, that counts as one day.
narrowed as (

    select
        estimates.*,
        steadiness.log_seconds,
        least((estimates.estimate).remaining_deviation, sqrt(
            (
                power((estimates.estimate).remaining_deviation, 2)
                + (steadiness.n_days - 1) * 2 * steadiness.variance
            ) / steadiness.n_days
        )) as deviation
    from estimates
    left join steadiness on estimates.job_id = steadiness.job_id

),

-- As far as its own days settle the matter, earlier jobs have no say.
centred as (

    select
        *,
        (estimate).remaining + coalesce(
            (1 - power(deviation / (estimate).remaining_deviation, 2)) * (log_seconds - (estimate).remaining),
            0
        ) as remaining
    from narrowed

)

-- Errors are logistic, so 1.211 deviations either way hold 80%. An overshoot is a larger percentage
-- error than an undershoot by the same factor, so the best guess lies up to 5% under the median.
select
    job_id,
    n_earlier_jobs,
    n_earlier_of_type,
    exp((estimate).at_launch - least(power((estimate).at_launch_deviation, 2), 0.05)) / 3600
        as at_launch,
    exp((estimate).at_launch - 1.211 * (estimate).at_launch_deviation) / 3600 as at_launch_p10,
    exp((estimate).at_launch + 1.211 * (estimate).at_launch_deviation) / 3600 as at_launch_p90,
    exp(remaining) / 3600 as remaining_p50,
    exp(remaining - 1.211 * deviation) / 3600 as remaining_p10,
    exp(remaining + 1.211 * deviation) / 3600 as remaining_p90
from centred
