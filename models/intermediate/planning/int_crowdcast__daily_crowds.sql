{{ config(enabled=crowdcast.has_log()) }}

with planned as (

    select * from {{ ref('int_crowdcast__job_sizes') }}
    where status = 'planned'

),

-- A planned job can expect the crowd that jobs of its type have drawn in a day.
days as (

    select
        sizes.job_type,
        count(distinct tasks.contributor_id) as contributors
    from {{ ref('crowdcast__tasks') }} as tasks
    inner join {{ ref('int_crowdcast__job_sizes') }} as sizes on tasks.job_id = sizes.job_id
    where sizes.job_type in (select planned.job_type from planned)
    group by
        sizes.job_type,
        tasks.job_id,
        floor({{ crowdcast.hours_between('sizes.launch_at', 'tasks.submitted_at') }} / 24)

),

usual as (

    select
        job_type,
        cast(round(avg(contributors)) as bigint) as contributors
    from days
    group by job_type

)

select
    job_id,
    nullif(contributors_last_day, 0) as daily_contributors
from {{ ref('int_crowdcast__recent_work') }}

union all

select
    planned.job_id,
    nullif(usual.contributors, 0) as daily_contributors
from planned
inner join usual on planned.job_type = usual.job_type
