{{ config(alias='rejected_calendar', enabled=crowdcast.has_log()) }}

select
    reason,
    detail,
    source_name,
    starts_on,
    ends_on,
    contributor_id,
    job_id,
    share
from {{ ref('core_crowdcast__calendar_rows') }}
where reason is not null
