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
    exp((estimate).remaining) / 3600 as remaining_p50,
    exp((estimate).remaining - 1.211 * (estimate).remaining_deviation) / 3600 as remaining_p10,
    exp((estimate).remaining + 1.211 * (estimate).remaining_deviation) / 3600 as remaining_p90
from estimates
