{{ config(enabled=crowdcast.has_log()) }}

with by_item as (

    select
        job_id,
        max(job_title) as title,
        max(job_type) as job_type,
        max(job_target) as job_target,
        max(item_target) as item_target,
        min(untouched_items) as untouched_items,
        count(distinct case when not skipped then task_id end) as n_tasks
    from {{ ref('core_crowdcast__task_rows') }}
    where
        job_id is not null
        and (
            coalesce(job_title, job_type) is not null
            or coalesce(job_target, item_target, untouched_items) > 0
        )
    group by job_id, item_id

)

-- An export lists the items that were begun. If each needs one task, that list is only the work
-- done, and taking it for the target would call every running job finished.
select
    job_id,
    max(title) as title,
    max(job_type) as job_type,
    cast(case
        when max(job_target) > 0 then max(job_target)
        when max(item_target) > 1 then sum(item_target)
        else sum(n_tasks) + min(untouched_items) * greatest(round(avg(nullif(n_tasks, 0))), 1)
    end as bigint) as target_tasks
from by_item
group by job_id
