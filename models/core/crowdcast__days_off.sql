{{ config(alias='days_off', enabled=crowdcast.has_log()) }}

with listed as (

    select * from {{ ref('core_crowdcast__calendar_rows') }}
    where reason is null

),

-- Forecasts keep to the calendar for a year, also those of a job that starts next year.
years as (

    select
        year({{ crowdcast.local_date('coalesce(min(hours.hour_at), min(build.as_of))') }}) as first_year,
        year({{ crowdcast.local_date('min(build.as_of)') }}) + 2 as last_year
    from {{ ref('crowdcast__build_info') }} as build
    left join {{ ref('core_crowdcast__active_hours') }} as hours on true

),

holidays as (

    select
        {{ crowdcast.explode(
            'crowdcast_holidays(' ~ crowdcast.text_literal(crowdcast.settings().holidays or '') ~ ', first_year, last_year)'
        ) }} as holiday
    from years

)

select
    starts_on,
    ends_on,
    contributor_id,
    job_id,
    share,
    note,
    'calendar' as source
from listed

union all

select
    (holiday).day as starts_on,
    (holiday).day as ends_on,
    null as contributor_id,
    null as job_id,
    0 as share,
    (holiday).name as note,
    'holidays' as source
from holidays
-- The calendar's own row for that day replaces a holiday, as for a team that works on it.
where not exists (
    select 1 from listed
    where
        listed.contributor_id is null and listed.job_id is null
        and listed.starts_on = (holidays.holiday).day and listed.ends_on = listed.starts_on
)
