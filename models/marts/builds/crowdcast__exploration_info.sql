{{ config(
    alias='exploration_info', enabled=crowdcast.offers_slow_models(), tags=['backtest', 'on_request']
) }}

select * from {{ ref('crowdcast__build_info') }}
