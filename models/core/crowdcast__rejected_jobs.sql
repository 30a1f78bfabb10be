{{ config(alias='rejected_jobs', enabled=crowdcast.has_log()) }}

select
    reason,
    row_fault as detail,
    source_name,
    job_id,
    title
from {{ ref('core_crowdcast__job_rows') }}
where reason is not null
