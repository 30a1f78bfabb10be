{{ config(alias='rejected_plans', enabled=crowdcast.has_log()) }}

with plans as (

    select * from {{ ref('int_crowdcast__plan_rows') }}

),

head_counts as (

    select
        job_id,
        round((outlook).head_count) as n_people
    from {{ ref('int_crowdcast__live_outlooks') }}
    where purpose = 'live'

),

-- Most are missing on a day when one of the job's rows starts.
removals as (

    select
        plans.source_name,
        plans.row_in_source,
        -sum(concurrent.people * concurrent.share) as n_removed
    from plans
    inner join plans as concurrent
        on
            plans.scenario = concurrent.scenario and plans.job_id = concurrent.job_id
            and plans.first_day between concurrent.first_day and concurrent.last_day
    where plans.people < 0
    group by plans.source_name, plans.row_in_source

),

checked as (

    select
        plans.*,
        head_counts.n_people,
        case
            when plans.reason is not null then plans.reason
            when plans.people != 0 and head_counts.n_people is null then 'head_count_unknown'
            when removals.n_removed > head_counts.n_people then 'more_than_the_job_has'
        end as why
    from plans
    left join head_counts on plans.job_id = head_counts.job_id
    left join removals
        on plans.source_name = removals.source_name and plans.row_in_source = removals.row_in_source

)

select
    why as reason,
    concat(
        'Data row ', row_in_source, ' of ', source_name, ' ',
        case why
            when 'unreadable_value' then concat('cannot be read (', unread, ')')
            when 'missing_scenario' then 'names no scenario'
            when 'reserved_name' then 'uses the name as_is, which stands for no change'
            when 'unknown_job'
                then coalesce('names the job ' || job_id || ', which is not in jobs', 'names no job')
            when 'job_is_not_open' then concat('names the job ', job_id, ', which has ended')
            when 'job_has_no_target'
                then concat('names the job ', job_id, ', which needs a target in the jobs input')
            when 'unknown_contributor'
                then concat('names ', contributor_id, ', who is not in the log; count hires under people')
            when 'person_and_people' then 'has both a contributor_id and people; give each a row'
            when 'no_change' then 'has no contributor_id, people or target_tasks'
            when 'share_not_from_0_to_1' then 'has a share outside 0 to 1; write half as 0.5 or 50%'
            when 'number_out_of_range' then 'has a negative target, or over 100,000 people'
            when 'ends_before_it_starts' then 'ends before it starts'
            when 'more_than_their_time'
                then concat(
                    'gives away ', {{ crowdcast.shown('100 * total_share') }}, '% of ', contributor_id,
                    ', counting the other rows for those days; lower a share, or set ends_on'
                )
            when 'two_targets' then concat('gives ', job_id, ' one of two targets')
            when 'head_count_unknown'
                then concat('changes the people of ', job_id, ', but the log names none')
            else concat('removes more than the ', {{ crowdcast.shown('n_people') }}, ' people of ', job_id)
        end,
        coalesce('. The scenario "' || scenario || '" is left out', ''), '.'
    ) as message,
    source_name,
    row_in_source,
    scenario,
    job_id,
    contributor_id
from checked
where why is not null
