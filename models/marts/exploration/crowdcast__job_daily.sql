{{ config(alias='job_daily', enabled=crowdcast.has_log() and crowdcast.on_duckdb()) }}

with tasks as (

    select
        job_id,
        contributor_id,
        work_ms,
        {{ crowdcast.local_date('submitted_at') }} as work_date
    from {{ ref('crowdcast__tasks') }}

),

by_contributor as (

    select
        job_id,
        contributor_id,
        work_date,
        count(*) as tasks,
        sum(work_ms) as work_ms,
        work_date = min(work_date) over (partition by job_id, contributor_id) as is_first_day,
        work_date = max(work_date) over (partition by job_id, contributor_id) as is_last_day
    from tasks
    group by job_id, contributor_id, work_date

)

select
    job_id,
    work_date,
    work_date - min(work_date) over (partition by job_id) as job_day,
    cast(sum(tasks) as bigint) as tasks,
    sum(work_ms) / 3.6e6 as hours,
    count(contributor_id) as contributors,
    count(case when is_first_day then contributor_id end) as joined,
    count(case when is_last_day then contributor_id end) as last_seen,
    sum(tasks) * 1e0 / nullif(count(contributor_id), 0) as tasks_per_contributor,
    sum(work_ms) / 3.6e6 / nullif(count(contributor_id), 0) as hours_per_contributor
from by_contributor
group by job_id, work_date
