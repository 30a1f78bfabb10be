{{ config(enabled=crowdcast.has_log()) }}

select
    job_id,
    hour_at,
    contributor_id,
    count(*) as tasks,
    count(case when review_status = 'accepted' then 1 end) as accepted,
    count(case when review_status = 'rejected' then 1 end) as rejected,
    cast(sum(work_ms) as bigint) as work_ms,
    cast(sum(n_tokens) as bigint) as tokens,
    min(submitted_at) as first_task_at,
    max(submitted_at) as last_task_at
from {{ ref('crowdcast__tasks') }}
group by job_id, hour_at, contributor_id
