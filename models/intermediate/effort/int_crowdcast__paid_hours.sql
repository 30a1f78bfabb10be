{{ config(enabled=crowdcast.has_log(), materialized='view') }}

{%- set longest_break = 60 * var('crowdcast_break_minutes') | int %}

with jobs as (

    select job_id from {{ ref('int_crowdcast__pay_terms') }}
    where counts_paid_hours

),

people as (

    select distinct contributor_id from {{ ref('core_crowdcast__contributor_job_hours') }}
    where job_id in (select jobs.job_id from jobs)

),

-- Over all of a person's jobs, so that no minute is paid twice.
gaps as (

    select
        job_id,
        contributor_id,
        submitted_at,
        work_ms,
        {{ crowdcast.whole('1000 * ' ~ crowdcast.seconds('submitted_at')) }}
        - lag({{ crowdcast.whole('1000 * ' ~ crowdcast.seconds('submitted_at')) }}) over (
            partition by contributor_id order by submitted_at, job_id, work_ms nulls last
        ) as gap_ms
    from {{ ref('crowdcast__tasks') }}
    where contributor_id in (select people.contributor_id from people)

    union all

    select
        job_id,
        contributor_id,
        submitted_at,
        work_ms,
        null as gap_ms
    from {{ ref('crowdcast__tasks') }}
    where contributor_id is null

),

-- A task without a duration may itself take longer than a break.
usual as (

    select
        job_id,
        {{ crowdcast.quantile('gap_ms', 0.5) }} as gap_ms
    from gaps
    where work_ms is null and gap_ms < 8 * 3600000
    group by job_id

),

by_day as (

    select
        job_id,
        contributor_id,
        work_date,
        count(*) as n_tasks,
        count(paid_ms) as n_timed,
        sum(paid_ms) as paid_ms
    from (
        select
            gaps.job_id,
            gaps.contributor_id,
            {{ crowdcast.local_date('gaps.submitted_at') }} as work_date,
            case
                when gaps.gap_ms - coalesce(gaps.work_ms, usual.gap_ms) <= 1000 * {{ longest_break }}
                    then gaps.gap_ms
                else gaps.work_ms
            end as paid_ms
        from gaps
        left join usual on gaps.job_id = usual.job_id
        where gaps.job_id in (select jobs.job_id from jobs)
    ) as timed
    group by job_id, contributor_id, work_date

)

-- The first task after a break, if it has no duration, took as long as the job's others.
select
    job_id,
    contributor_id,
    work_date,
    (
        coalesce(paid_ms, 0)
        + (n_tasks - n_timed) * (sum(paid_ms) over same_job * 1e0 / nullif(sum(n_timed) over same_job, 0))
    ) / 3.6e6 as hours
from by_day
window same_job as (partition by job_id)
