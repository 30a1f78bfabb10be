{{ config(
    enabled=crowdcast.has_log() and crowdcast.offers_slow_models(), tags=['backtest', 'on_request']
) }}

select
    job_id,
    metric,
    cutoff_at,
    y,
    regressors
from {{ ref('int_crowdcast__window_metrics') }}
where purpose = 'exploration'
