{{ config(alias='forecast_accuracy_by_job', enabled=crowdcast.has_log(), tags='backtest') }}

{{ crowdcast.accuracy(ref('crowdcast__job_backtests'), ['metric', 'model', 'job_id']) }}
