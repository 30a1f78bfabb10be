{# One row for each forecast hour of the runs. #}
{% macro forecast_rows(runs, keep=[]) %}
    select
        job_id,
        metric,
        model,
        {%- for column in keep %}
        {{ column }},
        {%- endfor %}
        step.fitted_model,
        step.status,
        cutoff_at,
        {{ crowdcast.add_hours('cutoff_at', 'step.horizon - 1') }} as forecast_at,
        step.horizon,
        step.forecast,
        step.typical,
        step.lower_bound,
        step.upper_bound
    from (
        select job_id, metric, model, cutoff_at, {% for column in keep %}{{ column }}, {% endfor %}{{ crowdcast.explode('run.steps') }} as step
        from {{ runs }}
    ) as steps
{% endmacro %}


{# One row for each of the runs, with its fit. #}
{% macro fit_rows(runs, keep=[]) %}
    select
        job_id,
        metric,
        model,
        {%- for column in keep %}
        {{ column }},
        {%- endfor %}
        cutoff_at,
        run.fit.fitted_model,
        run.fit.status,
        training_hours,
        run.fit.sse,
        run.fit.mae as fitted_mae,
        run.fit.loglik,
        run.fit.aic,
        run.fit.bic,
        run.fit.parameters
    from {{ runs }}
{% endmacro %}


{% macro metric_value(metric, hourly) -%}
    case {{ metric }} when 'hours' then {{ hourly }}.hours else {{ hourly }}.tasks end
{%- endmacro %}
