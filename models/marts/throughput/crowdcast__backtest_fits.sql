{{ config(alias='backtest_fits', enabled=crowdcast.has_log(), tags='backtest') }}

{{ crowdcast.fit_rows(ref('int_crowdcast__backtest_runs')) }}
