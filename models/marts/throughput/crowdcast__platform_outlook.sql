{{ config(alias='platform_outlook', enabled=crowdcast.has_log()) }}

with combined as (

    select
        metric,
        cutoff_at,
        horizon,
        count(*) as n_jobs,
        round(sum(forecast), 6) as forecast,
        crowdcast_sum_bounds(
            {{ crowdcast.ordered_list('percentiles', 'job_id', type=none) }},
            {{ var('crowdcast_level') | int }}
        ) as bounds
    from {{ ref('crowdcast__job_outlook') }}
    group by metric, cutoff_at, horizon

)

select
    metric,
    cutoff_at,
    horizon,
    n_jobs,
    forecast,
    least((bounds).lower_bound, forecast) as lower_bound,
    greatest((bounds).upper_bound, forecast) as upper_bound
from combined
