{#- On its own, crowdcast keeps the history with the results; in another project or on Spark, here. #}
{{ config(
    alias='forecast_history',
    enabled=crowdcast.has_log(),
    materialized='table' if crowdcast.owns_results() else 'incremental',
    incremental_strategy='append',
    on_schema_change='fail',
    full_refresh=false,
    meta={'append_by': ['job_id', 'metric', 'model', 'cutoff_at', 'horizon']}
) }}

{%- set published = crowdcast.published_table('forecast_history') %}
{%- set stored = this if is_incremental() else published %}

with build as (

    select
        *,
        {{ crowdcast.hours_between('as_of', 'built_at') }} as age_hours
    from {{ ref('crowdcast__build_info') }}

),

-- A build that looks back at a time whose sequel is in the log, or ahead, issues no forecast.
issuing as (

    select * from build
    where
        age_hours > -24
        and (age_hours > -1 or as_of = last_task_at)
        and (age_hours < 1 or not exists (
            select 1 from {{ ref('crowdcast__rejected_tasks') }} as rejected
            where rejected.reason = 'after_as_of'
        ))

),

issued as (

    select
        forecasts.job_id,
        forecasts.metric,
        forecasts.model,
        forecasts.cutoff_at,
        forecasts.horizon,
        forecasts.forecast_at,
        forecasts.forecast,
        forecasts.typical,
        forecasts.lower_bound,
        forecasts.upper_bound,
        {{ var('crowdcast_level') | int }} as interval_level,
        forecasts.fitted_model,
        forecasts.status,
        issuing.built_at as issued_at,
        issuing.version
    from {{ ref('crowdcast__job_forecasts') }} as forecasts
    cross join issuing

)

select issued.* from issued
{% if stored -%}
    where
        not exists (
            select 1 from {{ stored }} as stored
            where
                stored.job_id = issued.job_id and stored.metric = issued.metric
                and stored.model = issued.model and stored.cutoff_at = issued.cutoff_at
                and stored.horizon = issued.horizon
        )
        and issued.job_id not in (
            select stored.job_id from {{ stored }} as stored
            where stored.cutoff_at > (select max(cutoff_at) from issued)
        )
{%- endif %}
{% if published -%}
    union all
    select * from {{ published }}
{%- endif %}
