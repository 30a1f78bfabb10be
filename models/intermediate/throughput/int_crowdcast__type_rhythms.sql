{{ config(enabled=crowdcast.has_log()) }}

with type_hours as (

    select
        coalesce(jobs.job_type, '') as job_type,
        cast({{ crowdcast.seconds('hourly.hour_at') }} / 3600 as bigint) as hour_number,
        -- In millionths, so that the sums below do not depend on their order.
        {{ crowdcast.whole('1e6 * ln(1 + sum(greatest(hourly.contributors, sign(hourly.tasks))))') }}
            as activity
    from {{ ref('crowdcast__job_hourly') }} as hourly
    inner join {{ ref('crowdcast__jobs') }} as jobs on hourly.job_id = jobs.job_id
    group by coalesce(jobs.job_type, ''), hourly.hour_at

),

type_days as (

    select distinct
        job_type,
        cast(floor(hour_number / 24) as bigint) as day_number
    from type_hours

),

whole_days as (

    select
        *,
        {{ crowdcast.explode(crowdcast.sequence(0, 23)) }} as clock_hour
    from type_days

),

-- Only whole earlier days count, so every cutoff within a day may use that day's row.
recent_activity as (

    select
        whole_days.*,
        sum(type_hours.activity) over (
            partition by whole_days.job_type, whole_days.clock_hour
            order by whole_days.day_number range between 56 preceding and 1 preceding
        ) / 1e6 as activity
    from whole_days
    left join type_hours
        on
            whole_days.job_type = type_hours.job_type
            and whole_days.day_number * 24 + whole_days.clock_hour = type_hours.hour_number

)

select
    job_type,
    day_number,
    {{ crowdcast.ordered_list('coalesce(activity, 0)', 'clock_hour') }} as rhythm
from recent_activity
group by job_type, day_number
