{{ config(enabled=crowdcast.has_log()) }}

with jobs as (

    select * from {{ ref('int_crowdcast__job_sizes') }}

),

hourly as (

    select * from {{ ref('core_crowdcast__active_hours') }}
    where work_ms > 0

),

-- An hour's durations are cleaned together, so within the hour of a launch only raw ones can
-- be used without looking past it.
raw_durations as (

    select
        job_id,
        hour_at,
        submitted_at,
        n_tokens,
        time_on_task_ms
    from {{ ref('crowdcast__tasks') }}
    where time_on_task_ms between 1 and 3600000

),

timed_jobs as (

    select
        jobs.job_id,
        jobs.job_type,
        min(tasks.submitted_at) as known_at
    from jobs
    inner join {{ ref('crowdcast__tasks') }} as tasks on jobs.job_id = tasks.job_id
    where tasks.time_on_task_ms > 0
    group by jobs.job_id, jobs.job_type

),

of_own_type as (

    {{ crowdcast.latest_jobs_before('jobs', 'launch_at', 'timed_jobs', 20, by_type=true) }}

),

of_any_type as (

    {{ crowdcast.latest_jobs_before('jobs', 'launch_at', 'timed_jobs', 10) }}

),

pairs as (

    select
        job_id,
        launch_at,
        earlier_job_id
    from of_own_type

    union distinct

    select
        job_id,
        launch_at,
        earlier_job_id
    from of_any_type

),

work_before_launch as (

    select
        pairs.job_id,
        pairs.earlier_job_id,
        hourly.tasks,
        hourly.tokens,
        hourly.work_ms
    from pairs
    inner join hourly
        on
            pairs.earlier_job_id = hourly.job_id
            and {{ crowdcast.hour_of('pairs.launch_at') }} > hourly.hour_at

    union all

    select
        pairs.job_id,
        pairs.earlier_job_id,
        1 as tasks,
        raw_durations.n_tokens as tokens,
        raw_durations.time_on_task_ms as work_ms
    from pairs
    inner join raw_durations
        on
            pairs.earlier_job_id = raw_durations.job_id
            and {{ crowdcast.hour_of('pairs.launch_at') }} = raw_durations.hour_at
            and pairs.launch_at > raw_durations.submitted_at

    -- A job's own work so far refines what is left of it. The estimate at launch ignores it.
    union all

    select
        jobs.job_id,
        jobs.job_id as earlier_job_id,
        hourly.tasks,
        hourly.tokens,
        hourly.work_ms
    from jobs
    left join hourly on jobs.job_id = hourly.job_id

),

measured as (

    select
        job_id,
        earlier_job_id,
        coalesce(sum(tasks), 0) as timed,
        sum(tokens) * 1e0 / sum(tasks) as tokens_so_far,
        sum(work_ms) / 1e3 / sum(tasks) as seconds
    from work_before_launch
    group by job_id, earlier_job_id

),

described as (

    select
        measured.*,
        case
            when measured.job_id = measured.earlier_job_id then jobs.tokens_per_task
            else measured.tokens_so_far
        end as tokens_per_task,
        earlier.n_entities,
        earlier.readability,
        earlier.job_type = jobs.job_type as is_own_type,
        dense_rank() over (partition by measured.job_id order by earlier.job_type) as type_number,
        dense_rank() over (partition by measured.job_id order by earlier.language nulls last)
            as language_number,
        row_number() over (
            partition by measured.job_id
            order by
                measured.job_id = measured.earlier_job_id desc,
                earlier.launch_at desc, earlier.job_id asc
        ) as place
    from measured
    inner join jobs on measured.job_id = jobs.job_id
    inner join jobs as earlier on measured.earlier_job_id = earlier.job_id

)

select
    job_id,
    count(*) - 1 as n_earlier_jobs,
    count(case when is_own_type then 1 end) - 1 as n_earlier_of_type,
    {{ crowdcast.struct_of({
        'job_type': crowdcast.ordered_list('type_number', 'place'),
        'language': crowdcast.ordered_list('language_number', 'place'),
        'tokens': crowdcast.ordered_list('tokens_per_task', 'place'),
        'entities': crowdcast.ordered_list('n_entities', 'place'),
        'readability': crowdcast.ordered_list('readability', 'place'),
        'timed': crowdcast.ordered_list('timed', 'place'),
        'seconds': crowdcast.ordered_list('seconds', 'place'),
    }) }} as jobs
from described
group by job_id
