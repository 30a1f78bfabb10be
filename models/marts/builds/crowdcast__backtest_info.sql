{{ config(alias='backtest_info', tags='backtest') }}

select * from {{ ref('crowdcast__build_info') }}
