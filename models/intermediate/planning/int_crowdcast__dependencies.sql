{{ config(enabled=crowdcast.has_log()) }}

{%- set link = crowdcast.struct_of({'name': 'job_id', 'linked_to': 'depends_on'}) %}

with jobs as (

    select * from {{ ref('crowdcast__jobs') }}

),

cycles as (

    select {{ crowdcast.explode('crowdcast_find_cycles(links)') }} as cycle
    from (
        select {{ crowdcast.unordered_list(link) }} as links
        from jobs
        where depends_on is not null
    ) as listed

)

select
    jobs.job_id,
    jobs.depends_on,
    case
        when upstream.job_id is null then concat('depends_on names ', jobs.depends_on, ', which is no job')
        when (cycles.cycle).name is not null
            then concat('depends_on forms a cycle: ', (cycles.cycle).linked_to)
    end as fault
from jobs
left join jobs as upstream on jobs.depends_on = upstream.job_id
left join cycles on jobs.job_id = (cycles.cycle).name
where jobs.depends_on is not null
