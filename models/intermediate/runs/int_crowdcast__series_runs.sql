{{ config(enabled=crowdcast.has_log(), materialized='ephemeral') }}

with models as (

    select {{ crowdcast.explode(crowdcast.list_of(crowdcast.chosen_literals('models'))) }} as model

),

runs as (

    select
        {{ crowdcast.spread() }}
        windows.purpose,
        windows.job_id,
        windows.metric,
        models.model,
        windows.hour_at as cutoff_at,
        windows.cutoff_hour - windows.start_hour as training_hours,
        windows.y,
        case when models.model = 'sarimax' then windows.regressors end as regressors
    from {{ ref('int_crowdcast__window_metrics') }} as windows
    cross join models
    where models.model != 'auto'

)

select
    purpose,
    job_id,
    metric,
    model,
    cutoff_at,
    training_hours,
    crowdcast_run_model(
        y,
        {{ crowdcast.with_order('model') }},
        case when purpose = 'thesis' then 24 else {{ var('crowdcast_horizon') | int }} end,
        24,
        {{ var('crowdcast_level') | int }},
        regressors
    ) as run
from runs
