{{ config(enabled=crowdcast.has_log()) }}

select
    job_id,
    hour_at,
    contributor_id,
    count(*) as tasks,
    cast(sum(work_ms) as bigint) as work_ms,
    cast(sum(n_tokens) as bigint) as tokens,
    min(submitted_at) as first_task_at,
    max(submitted_at) as last_task_at
from {{ ref('crowdcast__tasks') }}
group by job_id, hour_at, contributor_id
