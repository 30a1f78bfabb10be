{{ config(enabled=crowdcast.has_log() and crowdcast.is_thesis(), tags='backtest') }}

{{ crowdcast.run_models(
    ref('int_crowdcast__thesis_windows'), 24, keep=['split', 'scored_hours']
) }}
