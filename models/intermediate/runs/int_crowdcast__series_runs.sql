{{ config(enabled=crowdcast.has_log(), materialized='ephemeral') }}

{%- set models = crowdcast.series_models() %}

with windows as (

    select
        {{ crowdcast.spread() }}
        purpose,
        job_id,
        metric,
        hour_at as cutoff_at,
        cutoff_hour - start_hour as training_hours,
        y,
        regressors
    from {{ ref('int_crowdcast__window_metrics') }}
    where {{ 'true' if models else 'false' }}

),

-- One call fits all of a window's models, so that SARIMAX starts where SARIMA ended.
fitted as (

    select
        purpose,
        job_id,
        metric,
        cutoff_at,
        training_hours,
        {% set runs -%}
            crowdcast_run_models(
                y,
                {{ models or crowdcast.list_of(["'persistence'"]) }},
                case when purpose = 'thesis' then 24 else {{ var('crowdcast_horizon') | int }} end,
                24,
                {{ var('crowdcast_level') | int }},
                regressors
            )
        {%- endset -%}
        {{ crowdcast.explode(runs) }} as found
    from windows

)

select
    purpose,
    job_id,
    metric,
    split_part((found).model, '(', 1) as model,
    cutoff_at,
    training_hours,
    (found).run as run
from fitted
