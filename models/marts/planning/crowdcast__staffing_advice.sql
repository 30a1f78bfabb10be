{{ config(alias='staffing_advice', enabled=crowdcast.has_log()) }}

with at_risk as (

    select
        outlooks.job_id,
        jobs.deadline_at,
        jobs.deadline_at <= outlooks.cutoff_at as is_overdue,
        (outlooks.outlook).chance as probability_before,
        (outlooks.outlook).advice as advice,
        case
            when not {{ crowdcast.is_never(crowdcast.finish_at('p80'), 'outlooks.cutoff_at') }}
                then {{ crowdcast.finish_at('p80') }}
        end as achievable_at
    from {{ ref('int_crowdcast__live_outlooks') }} as outlooks
    inner join {{ ref('crowdcast__jobs') }} as jobs on outlooks.job_id = jobs.job_id
    where outlooks.purpose = 'live' and (outlooks.outlook).chance < 0.8

),

steps as (

    select
        *,
        {{ crowdcast.explode('(advice).steps') }} as step
    from at_risk

),

advised as (

    select
        job_id,
        deadline_at,
        probability_before,
        (advice).chance as probability_after,
        achievable_at,
        (step).to_job_id as to_job_id,
        (step).from_job_id as from_job_id,
        (step).contributor_id as contributor_id,
        cast((step).people as bigint) as people
    from steps

)

select
    job_id as for_job_id,
    case when contributor_id is null then 'hire' else 'move' end as action,
    to_job_id,
    from_job_id,
    contributor_id,
    people,
    probability_before,
    probability_after,
    deadline_at,
    achievable_at,
    case
        when contributor_id is not null
            then concat(
                'Move ', contributor_id, coalesce(' from ' || from_job_id, ''), ' to ', to_job_id, '.'
            )
        when people = 1 then concat('Add 1 person to ', to_job_id, '.')
        else concat('Add ', {{ crowdcast.shown('people') }}, ' people to ', to_job_id, '.')
    end as message
from advised

union all

select
    job_id as for_job_id,
    'move_deadline' as action,
    job_id as to_job_id,
    null as from_job_id,
    null as contributor_id,
    null as people,
    probability_before,
    probability_before as probability_after,
    deadline_at,
    achievable_at,
    concat(
        case
            when is_overdue then 'The deadline has passed.'
            when (advice).obstacle = 'stopped'
                then 'Work has stopped: find out why before adding people.'
            when (advice).obstacle = 'erratic'
                then 'Work is too erratic for more people to make the deadline safe.'
            when (advice).obstacle = 'held_back' then 'It waits for a job that cannot be done in time.'
            when (advice).obstacle = 'no_head_count'
                then 'The log names no people, so none can be counted or moved.'
            else 'No moves, and no likely number of hires, can meet the deadline.'
        end,
        case
            when achievable_at is not null
                then concat(
                    ' Move the deadline to the end of ', {{ crowdcast.shown_day('achievable_at') }},
                    ', which has an 80% chance, or lower the target.'
                )
            else ' As things stand, no date is safe: restart the work, or close the job.'
        end
    ) as message
from at_risk
where (advice).chance is null
