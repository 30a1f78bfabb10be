{{ config(alias='forecast_accuracy_by_horizon', enabled=crowdcast.has_log(), tags='backtest') }}

{{ crowdcast.accuracy(ref('crowdcast__job_backtests'), ['metric', 'model', 'horizon']) }}
