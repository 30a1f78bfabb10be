{# One row for each chosen metric of auto's outlooks, in the shape of the other models' runs. #}
{% macro runs_of_outlooks(outlooks) %}
    select
        purpose,
        job_id,
        (totals).metric as metric,
        'auto' as model,
        {{ crowdcast.hour_of('cutoff_at') }} as cutoff_at,
        training_hours,
        (totals).run as run
    from (
        select purpose, job_id, cutoff_at, training_hours, {{ crowdcast.explode('(outlook).metrics') }} as totals
        from {{ outlooks }}
    ) as by_metric
    where (totals).metric in {{ crowdcast.chosen('metrics') }} and 'auto' in {{ crowdcast.chosen('models') }}
{% endmacro %}


{# One row for each forecast hour of the runs. #}
{% macro forecast_rows(runs, keep=[]) %}
    select
        job_id,
        metric,
        model,
        {%- for column in keep %}
        {{ column }},
        {%- endfor %}
        fitted_model,
        status,
        cutoff_at,
        {{ crowdcast.add_hours('cutoff_at', 'step.horizon - 1') }} as forecast_at,
        step.horizon,
        step.forecast,
        step.typical,
        step.lower_bound,
        step.upper_bound
    from (
        select
            job_id, metric, model, cutoff_at, {% for column in keep %}{{ column }}, {% endfor %}
            run.fit.fitted_model, run.fit.status, {{ crowdcast.explode('run.steps') }} as step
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


{# A quantile of an outlook's finish. It is held as seconds, whose rounding must not put it in the past. #}
{% macro finish_at(quantile, outlook='outlook') -%}
    case
        when ({{ outlook }}).finish_{{ quantile }} is not null
            then greatest({{ crowdcast.from_seconds('(' ~ outlook ~ ').finish_' ~ quantile) }}, cutoff_at)
    end
{%- endmacro %}

{# Paths end after ten years, which stands for never. #}
{% macro is_never(finish, cutoff) -%}
    ({{ crowdcast.hours_between(cutoff, finish) }} > 24 * 365 * 9)
{%- endmacro %}
