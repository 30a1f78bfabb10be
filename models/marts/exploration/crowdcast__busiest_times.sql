{{ config(alias='busiest_times', enabled=crowdcast.has_log() and crowdcast.on_duckdb()) }}

-- Quarter hours first: every zone is a whole number of them from UTC, and they are far fewer
-- than tasks.
with quarters as (

    select
        job_id,
        floor({{ crowdcast.seconds('submitted_at') }} / 900) as quarter_number,
        count(*) as tasks,
        sum(work_ms) as work_ms
    from {{ ref('crowdcast__tasks') }}
    group by job_id, floor({{ crowdcast.seconds('submitted_at') }} / 900)

),

local_quarters as (

    select
        *,
        {{ crowdcast.local_time(crowdcast.from_seconds('quarter_number * 900')) }} as local_at
    from quarters

)

select
    job_id,
    isodow(local_at) as weekday_number,
    dayname(local_at) as weekday_name,
    hour(local_at) as local_hour,
    cast(sum(tasks) as bigint) as tasks,
    sum(work_ms) / 3.6e6 as hours
from local_quarters
group by job_id, isodow(local_at), dayname(local_at), hour(local_at)
