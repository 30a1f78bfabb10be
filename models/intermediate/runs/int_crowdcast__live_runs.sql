{{ config(enabled=crowdcast.has_log(), materialized='ephemeral') }}

with outlooks as (

    select * from {{ ref('int_crowdcast__live_outlooks') }}
    where purpose = 'live' and tasks_done > 0

)

select * from {{ ref('int_crowdcast__live_series_runs') }}

union all

{{ crowdcast.runs_of_outlooks('outlooks') }}
