{{ config(
    alias='order_search',
    enabled=crowdcast.has_log() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request', 'order_search']
) }}

-- The thesis's grid (its appendix B.1 and table 4.4), on its validation folds. Each stage keeps
-- the winner of the one before.
with folds as (

    select
        windows.job_id,
        windows.metric,
        windows.cutoff_hour,
        windows.y,
        [windows.lagged_contributors, windows.lagged_tokens, windows.lagged_tasks] as regressors
    from {{ ref('int_crowdcast__window_metrics') }} as windows
    inner join {{ ref('int_crowdcast__thesis_folds') }} as thesis
        on windows.job_id = thesis.job_id and windows.cutoff_at = thesis.cutoff_at
    where windows.purpose = 'thesis' and thesis.split = 'validation'

),

plain_candidates as (

    select
        metrics.metric,
        [ar.p, 1, ma.q] as sarima_order,
        [0, 0, 0] as sarima_seasonal_order,
        cast([] as bigint[]) as regressor_numbers
    from (select distinct metric from folds) as metrics
    cross join range(8) as ar (p)
    cross join range(8) as ma (q)

),

plain_stage as (

    {{ crowdcast.ranked_by_aic('plain_candidates', 'folds', 'order') }}

),

seasonal_candidates as (

    select
        plain_stage.metric,
        plain_stage.sarima_order,
        [ar.p, 1, ma.q] as sarima_seasonal_order,
        plain_stage.regressor_numbers
    from plain_stage
    cross join range(3) as ar (p)
    cross join range(3) as ma (q)
    where plain_stage.place = 1

),

seasonal_stage as (

    {{ crowdcast.ranked_by_aic('seasonal_candidates', 'folds', 'seasonal_order') }}

),

regressor_candidates as (

    select
        metric,
        sarima_order,
        sarima_seasonal_order,
        unnest([[1], [2], [3], [1, 2], [1, 3], [2, 3], [1, 2, 3]]) as regressor_numbers
    from seasonal_stage
    where place = 1

),

regressor_stage as (

    {{ crowdcast.ranked_by_aic('regressor_candidates', 'folds', 'regressors') }}

),

stages as (

    select * from plain_stage
    union all
    select * from seasonal_stage
    union all
    select * from regressor_stage

),

named as (

    select
        *,
        list_select(['contributors', 'tokens', 'tasks'], regressor_numbers) as sarimax_regressors
    from stages

)

select
    metric,
    stage,
    place,
    sarima_order,
    sarima_seasonal_order,
    sarimax_regressors,
    n_folds,
    n_fitted,
    aic,
    bic,
    aic_above_best,
    stage = 'regressors' and place = 1 as is_winner,
    concat(
        '{crowdcast_sarima_order: ', cast(sarima_order as varchar),
        ', crowdcast_sarima_seasonal_order: ', cast(sarima_seasonal_order as varchar),
        case
            when stage = 'regressors'
                then concat(', crowdcast_sarimax_regressors: ', cast(sarimax_regressors as varchar))
        end,
        '}'
    ) as vars
from named
