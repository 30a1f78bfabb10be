{{ config(enabled=crowdcast.has_log()) }}

select
    job_id,
    submitted_at,
    row_number() over (partition by job_id order by submitted_at) as task_number,
    count(*) over (partition by job_id order by submitted_at) as tasks_done
from {{ ref('crowdcast__tasks') }}
