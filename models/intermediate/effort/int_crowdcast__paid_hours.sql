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
            job_id,
            contributor_id,
            {{ crowdcast.local_date('submitted_at') }} as work_date,
            case
                when gap_ms - coalesce(work_ms, 0) <= 1000 * {{ longest_break }} then gap_ms else work_ms
            end as paid_ms
        from gaps
        where job_id in (select jobs.job_id from jobs)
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
