{{ config(enabled=crowdcast.has_log() and crowdcast.is_thesis(), tags='backtest') }}

with outlooks as (

    select * from {{ ref('int_crowdcast__auto_runs') }}
    where purpose = 'thesis' and 'auto' in {{ crowdcast.chosen('models') }}

)

select * from {{ ref('int_crowdcast__series_runs') }}
where purpose = 'thesis'

union all

{{ crowdcast.runs_of_outlooks('outlooks') }}
