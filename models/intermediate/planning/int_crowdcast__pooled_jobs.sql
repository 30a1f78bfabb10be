{{ config(enabled=crowdcast.has_log()) }}

-- A regular has worked three hours on each of two days in the last two weeks.
with person_days as (

    select
        contributor_id,
        day,
        count(case when n_hours >= 3 then 1 end) over (
            partition by contributor_id order by day range between 14 preceding and 1 preceding
        ) >= 2 as is_regular
    from (
        select
            contributor_id,
            floor({{ crowdcast.seconds('hour_at') }} / 86400) as day,
            count(*) as n_hours
        from {{ ref('int_crowdcast__contributor_hours') }}
        group by contributor_id, floor({{ crowdcast.seconds('hour_at') }} / 86400)
    ) as days

),

job_hours as (

    select
        worked.job_id,
        worked.hour_at,
        sum(case when person_days.is_regular then worked.tasks else -worked.tasks end) as lead_of_regulars
    from {{ ref('core_crowdcast__contributor_job_hours') }} as worked
    left join person_days
        on
            worked.contributor_id = person_days.contributor_id
            and floor({{ crowdcast.seconds('worked.hour_at') }} / 86400) = person_days.day
    group by worked.job_id, worked.hour_at

),

staffed as (

    select
        job_id,
        min({{ crowdcast.add_hours('hour_at', 1) }}) as staffed_at
    from (
        select
            job_id,
            hour_at,
            sum(lead_of_regulars) over (
                partition by job_id order by hour_at rows between 23 preceding and current row
            ) as lead_of_regulars
        from job_hours
    ) as recent
    where lead_of_regulars > 0
    group by job_id

),

links as (

    select * from {{ ref('int_crowdcast__dependencies') }}
    where fault is null

),

dated as (

    select
        jobs.job_id,
        jobs.first_task_at,
        case
            when jobs.priority is not null or {{ 'true' if crowdcast.settings().workweek else 'false' }}
                then jobs.first_task_at
            else staffed.staffed_at
        end as staffed_at,
        links.job_id is not null
        or jobs.job_id in (select waiting.depends_on from links as waiting) as is_linked
    from {{ ref('crowdcast__jobs') }} as jobs
    left join staffed on jobs.job_id = staffed.job_id
    left join links on jobs.job_id = links.job_id

)

-- This sieve only spares open crowds the cost of a joint forecast. `auto` has the last word on who is a team.
select
    job_id,
    staffed_at,
    is_linked,
    case when is_linked then first_task_at else staffed_at end as pooled_at
from dated
where is_linked or staffed_at is not null
