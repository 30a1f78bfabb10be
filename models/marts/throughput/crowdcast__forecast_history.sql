{{ config(
    alias='forecast_history',
    enabled=crowdcast.has_log(),
    **crowdcast.only_gains_rows(
        ['job_id', 'metric', 'model', 'cutoff_at', 'horizon'], crowdcast.view_in_scratch()
    )
) }}

with build as (

    select
        *,
        {{ crowdcast.hours_between('as_of', 'built_at') }} as age_hours
    from {{ ref('crowdcast__build_info') }}

),

-- A build issues no forecast if its as-of time is in the future, or the log has tasks after it.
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

-- Nor does an older export: one that lacks at least four hours of work that the last build saw.
-- Only that build is asked, so no mistake in a log can hold the history up for longer.
outdated_jobs as (

    select job_id from {{ ref('int_crowdcast__earlier_builds') }}
    where is_same_job and n_later_landmarks >= 3 and built_at = (
        select max(earlier.built_at)
        from {{ ref('int_crowdcast__earlier_builds') }} as earlier
        inner join build on earlier.built_at < build.built_at
    )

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
    where forecasts.job_id not in (select outdated_jobs.job_id from outdated_jobs)

)

{{ crowdcast.add_to_stored('issued') }}
