{{ config(alias='contributor_capacity', enabled=crowdcast.has_log()) }}

select
    job_id,
    (person).contributor_id as contributor_id,
    (person).tasks_per_hour as tasks_per_hour,
    (person).hours_per_week as hours_per_week,
    (person).share as share,
    (person).tasks_per_hour * (person).hours_per_week as tasks_per_week
from (
    select
        job_id,
        {{ crowdcast.explode('(outlook).capacity') }} as person
    from {{ ref('int_crowdcast__live_outlooks') }}
    where purpose = 'live' and tasks_done > 0
) as people
