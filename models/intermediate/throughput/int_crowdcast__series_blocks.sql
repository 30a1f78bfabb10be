{{ config(enabled=crowdcast.has_log()) }}

{%- set history = var('crowdcast_history_hours') | int %}

-- Every window gets a copy of the lists that it slices, so they must not grow with a job's age.
-- Block b serves the cutoffs from b to b + 1 times the history, and reaches back a day further
-- than they do, for lagged regressors.
with hourly as (

    select
        *,
        cast(floor(job_hour / {{ history }}) as bigint) as first_block,
        cast(floor(least(
            job_hour + 24 + {{ history }}, count(*) over (partition by job_id)
        ) / {{ history }}) as bigint) as last_block
    from {{ ref('crowdcast__job_hourly') }}

),

in_blocks as (

    select
        *,
        {{ crowdcast.explode(crowdcast.sequence('first_block', 'last_block')) }} as block_number
    from hourly

)

select
    job_id,
    block_number,
    {% for column in ['hours', 'tasks', 'tokens', 'contributors', 'new_contributors'] -%}
        {{ crowdcast.ordered_list(column, 'job_hour') }} as {{ column }},
    {% endfor -%}
    min(job_hour) as first_hour
from in_blocks
group by job_id, block_number
