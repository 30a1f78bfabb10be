{{ config(enabled=crowdcast.has_log()) }}

-- In a spreadsheet, a scenario's name often stands only on its first row.
with numbered as (

    select
        *,
        count(scenario) over (partition by source_name order by row_in_source) as n_names
    from {{ ref('stg_crowdcast__plans') }}

),

named as (

    select
        *,
        max(scenario) over (partition by source_name, n_names) as scenario_name,
        lower(max(scenario) over (partition by source_name, n_names)) as folded
    from numbered

),

plans as (

    select
        source_name,
        row_in_source,
        min(scenario_name) over (partition by folded) as scenario,
        job_id,
        contributor_id,
        people,
        coalesce(share, 1) as share,
        starts_on,
        ends_on,
        coalesce({{ crowdcast.day_number('starts_on') }}, 0) as first_day,
        coalesce({{ crowdcast.day_number('ends_on') }}, 9999999) as last_day,
        target_tasks,
        coalesce(row_fault, unread_values) as unread,
        min(target_tasks) over same_job < max(target_tasks) over same_job as has_two_targets
    from named
    window same_job as (partition by folded, job_id)

),

contributors as (

    select distinct contributor_id from {{ ref('core_crowdcast__contributor_job_hours') }}
    where contributor_id in (select plans.contributor_id from plans)

),

-- A person is most in demand on a day when one of their rows starts.
demands as (

    select
        plans.source_name,
        plans.row_in_source,
        sum(concurrent.share) as total_share
    from plans
    inner join plans as concurrent
        on
            plans.scenario = concurrent.scenario and plans.contributor_id = concurrent.contributor_id
            and plans.first_day between concurrent.first_day and concurrent.last_day
    group by plans.source_name, plans.row_in_source

),

checked as (

    select
        plans.*,
        demands.total_share,
        sizes.n_counted,
        sizes.n_waiting,
        sizes.rejection_rate,
        greatest(plans.target_tasks - sizes.n_counted, 0) as tasks_left,
        case
            when plans.unread is not null then 'unreadable_value'
            when plans.scenario is null then 'missing_scenario'
            when lower(plans.scenario) = 'as_is' then 'reserved_name'
            when sizes.job_id is null then 'unknown_job'
            when sizes.status not in ('running', 'planned') then 'job_is_not_open'
            when sizes.status = 'planned' and sizes.tasks_left is null then 'job_has_no_target'
            when plans.contributor_id is not null and contributors.contributor_id is null
                then 'unknown_contributor'
            when plans.contributor_id is not null and plans.people != 1 then 'person_and_people'
            when plans.contributor_id is null and coalesce(plans.people, plans.target_tasks) is null
                then 'no_change'
            when plans.share not between 0 and 1 then 'share_not_from_0_to_1'
            when abs(plans.people) > 100000 or plans.target_tasks < 0 then 'number_out_of_range'
            when plans.last_day < plans.first_day then 'ends_before_it_starts'
            when demands.total_share > 1.001 then 'more_than_their_time'
            when plans.has_two_targets and plans.target_tasks is not null then 'two_targets'
        end as reason
    from plans
    left join {{ ref('int_crowdcast__job_sizes') }} as sizes on plans.job_id = sizes.job_id
    left join contributors on plans.contributor_id = contributors.contributor_id
    left join demands
        on plans.source_name = demands.source_name and plans.row_in_source = demands.row_in_source

)

select
    source_name,
    row_in_source,
    scenario,
    job_id,
    contributor_id,
    case when contributor_id is null then people end as people,
    share,
    starts_on,
    ends_on,
    first_day,
    last_day,
    target_tasks,
    case
        when target_tasks is not null
            then tasks_left + {{ crowdcast.rework('tasks_left', 'n_waiting', 'rejection_rate') }}
    end as tasks_to_do,
    tasks_left * 1e0 / nullif(target_tasks, 0) as share_left,
    unread,
    total_share,
    reason,
    count(reason) over (partition by scenario) = 0 as scenario_is_sound
from checked
