{{ config(enabled=crowdcast.has_log()) }}

with calendar as (

    select * from {{ ref('stg_crowdcast__calendar') }}

),

contributors as (

    select distinct tasks.contributor_id
    from {{ ref('core_crowdcast__task_rows') }} as tasks
    where tasks.contributor_id in (select calendar.contributor_id from calendar)

),

jobs as (

    select job_id from {{ ref('core_crowdcast__active_hours') }}
    union distinct
    select job_id from {{ ref('core_crowdcast__job_rows') }}

)

select
    calendar.source_name,
    calendar.starts_on,
    coalesce(calendar.ends_on, calendar.starts_on) as ends_on,
    calendar.contributor_id,
    calendar.job_id,
    coalesce(calendar.share, 0) as share,
    calendar.note,
    coalesce(calendar.row_fault, calendar.unread_values) as detail,
    case
        when calendar.row_fault is not null then 'malformed_row'
        when calendar.unread_values is not null then 'unreadable_value'
        when calendar.starts_on is null then 'missing_date'
        when calendar.ends_on < calendar.starts_on then 'ends_before_it_starts'
        when calendar.share not between 0 and 1 then 'share_not_from_0_to_1'
        when calendar.contributor_id is not null and contributors.contributor_id is null
            then 'unknown_contributor'
        when calendar.job_id is not null and jobs.job_id is null then 'unknown_job'
    end as reason
from calendar
left join contributors on calendar.contributor_id = contributors.contributor_id
left join jobs on calendar.job_id = jobs.job_id
