{{ config(alias='job_completion', enabled=crowdcast.has_log()) }}

with open_jobs as (

    select
        sizes.job_id,
        sizes.status,
        sizes.n_counted as tasks_done,
        sizes.tasks_left,
        sizes.tasks_to_do,
        jobs.deadline_at,
        sizes.n_counted >= jobs.target_tasks as is_past_target,
        greatest(build.as_of, sizes.launch_at) as cutoff_at
    from {{ ref('int_crowdcast__job_sizes') }} as sizes
    inner join {{ ref('crowdcast__jobs') }} as jobs on sizes.job_id = jobs.job_id
    cross join {{ ref('crowdcast__build_info') }} as build
    where sizes.status in ('running', 'planned')

),

outlooks as (

    select * from {{ ref('int_crowdcast__live_outlooks') }}
    where purpose = 'live' and tasks_left > 0

),

predicted as (

    select
        open_jobs.*,
        outlooks.outlook,
        earlier.window_id is not null as has_earlier_jobs,
        crowds.daily_contributors
    from open_jobs
    left join outlooks on open_jobs.job_id = outlooks.job_id
    left join {{ ref('int_crowdcast__window_earlier_jobs') }} as earlier
        on outlooks.window_id = earlier.window_id
    left join {{ ref('int_crowdcast__daily_crowds') }} as crowds on open_jobs.job_id = crowds.job_id

)

select
    job_id,
    status,
    case
        when is_past_target then 'past_target'
        when (outlook).team_share is null then 'no_target'
        when status = 'running' and has_earlier_jobs then 'pace_and_earlier_jobs'
        when status = 'running' then 'pace'
        when has_earlier_jobs or (outlook).team_share > 0 then 'earlier_jobs'
        else 'size_alone'
    end as basis,
    cutoff_at,
    tasks_done,
    tasks_left,
    tasks_done * 1e0 / (tasks_done + tasks_left) as progress,
    {{ crowdcast.finish_at('p10') }} as finish_p10,
    {{ crowdcast.finish_at('p50') }} as finish_p50,
    {{ crowdcast.finish_at('p90') }} as finish_p90,
    deadline_at,
    (outlook).chance as deadline_probability,
    daily_contributors,
    cast((outlook).extra_people as bigint) as extra_contributors,
    (outlook).chance_before_closing as closing_probability,
    (outlook).team_share as team_share,
    tasks_to_do - tasks_left as expected_rework,
    (outlook).is_affected as is_affected_by_others
from predicted
