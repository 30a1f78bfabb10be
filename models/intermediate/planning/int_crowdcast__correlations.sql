{{ config(enabled=crowdcast.has_log()) }}

with job_days as (

    select
        job_id,
        floor({{ crowdcast.seconds('hour_at') }} / 86400) as day,
        sum(tasks) as tasks
    from {{ ref('core_crowdcast__active_hours') }}
    group by job_id, floor({{ crowdcast.seconds('hour_at') }} / 86400)

),

-- From the same weekday, in thousandths. The limit keeps a job's start or end from counting for much.
swings as (

    select
        job_days.day,
        {{ crowdcast.whole('1000 * least(greatest(ln(job_days.tasks * 1e0 / week_ago.tasks), -0.5), 0.5)') }}
            as swing
    from job_days
    inner join job_days as week_ago
        on job_days.job_id = week_ago.job_id and job_days.day = week_ago.day + 7

),

days as (

    select
        day,
        (power(sum(swing), 2) - sum(swing * swing)) / (count(*) - 1) / count(*) as covariance,
        sum(swing * swing) * 1e0 / count(*) as variance
    from swings
    group by day
    having count(*) > 1 and sum(swing * swing) > 0

),

-- Until the log shows otherwise, as if ten days had shown 0.3.
so_far as (

    select
        day + 1 as first_day,
        (sum(covariance) over earlier / sum(variance) over earlier * count(*) over earlier + 3)
        / (count(*) over earlier + 10) as correlation
    from days
    window earlier as (order by day rows between 89 preceding and current row)

    union all

    select
        -1e9 as first_day,
        0.3 as correlation

)

select
    first_day,
    lead(first_day, 1, 1e9) over (order by first_day) as next_day,
    round(least(greatest(correlation, 0), 0.95), 2) as correlation
from so_far
