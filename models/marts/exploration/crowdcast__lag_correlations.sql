{{ config(
    alias='lag_correlations',
    enabled=crowdcast.has_log() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

{%- set factors = ['hours', 'tasks', 'tokens', 'contributors'] -%}

with hourly as (

    select
        {% for factor in factors -%}
            lag({{ factor }}, 24) over (partition by job_id order by job_hour) as earlier_{{ factor }},
        {% endfor -%}
        *
    from {{ ref('crowdcast__job_hourly') }}
    where is_complete

)

{% for metric in ['hours', 'tasks'] -%}
    {% for factor in factors -%}
        select
            job_id,
            '{{ metric }}' as metric,
            '{{ factor }}' as factor,
            {{ crowdcast.correlation(metric, 'earlier_' ~ factor) }}
        from hourly
        group by job_id
        {{ 'union all' if not (loop.last and metric == 'tasks') }}
    {% endfor %}
{% endfor %}
