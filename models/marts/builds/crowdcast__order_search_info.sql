{{ config(
    alias='order_search_info',
    enabled=crowdcast.has_log() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request', 'order_search']
) }}

select * from {{ ref('crowdcast__build_info') }}
