{{ config(enabled=crowdcast.has_log()) }}

with counts as (

    select
        (select count(*) from {{ ref('stg_crowdcast__tasks') }}) as n_read,
        (select count(*) from {{ ref('crowdcast__tasks') }}) as n_used,
        (select count(*) from {{ ref('crowdcast__rejected_tasks') }}) as n_rejected,
        (select coalesce(sum(tasks), 0) from {{ ref('crowdcast__job_hourly') }}) as n_in_series

)

select * from counts
where n_read != n_used + n_rejected or n_used != n_in_series
