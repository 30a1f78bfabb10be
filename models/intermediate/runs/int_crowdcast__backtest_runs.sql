{{ config(enabled=crowdcast.has_log(), tags='backtest') }}

with outlooks as (

    select * from {{ ref('int_crowdcast__auto_runs') }}
    where purpose = 'backtest' and 'auto' in {{ crowdcast.chosen('models') }}

)

select * from {{ ref('int_crowdcast__series_runs') }}
where purpose = 'backtest'

union all

{{ crowdcast.runs_of_outlooks('outlooks') }}
