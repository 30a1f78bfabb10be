{#
    Run every chosen model at each row of `windows` (job_id, metric, cutoff_hour, and the `keep`
    columns). Live forecasts, backtests and the thesis's folds differ only in their windows, and
    this slice is the one place that decides what a model may see.
#}
{% macro run_models(windows, horizon, keep=[]) %}
    {%- set start = 'greatest(windows.cutoff_hour - ' ~ var('crowdcast_history_hours') | int ~ ', 0)' -%}
    {%- set order = '({})({})'.format(var('crowdcast_sarima_order') | join(','), var('crowdcast_sarima_seasonal_order') | join(',')) -%}
    {%- set regressors = [] -%}
    {%- for name in crowdcast.list_setting('sarimax_regressors') -%}
        {%- do regressors.append(crowdcast.slice('series.lagged_' ~ name, start, 'windows.cutoff_hour + 24')) -%}
    {%- endfor -%}
    {%- set models = [] -%}
    {%- for name in crowdcast.list_setting('models') -%}
        {%- do models.append(crowdcast.text_literal(name)) -%}
    {%- endfor -%}

    select
        windows.job_id,
        windows.metric,
        models.model,
        {%- for column in keep %}
        windows.{{ column }},
        {%- endfor %}
        {{ crowdcast.add_hours('series.first_hour_at', 'windows.cutoff_hour') }} as cutoff_at,
        windows.cutoff_hour - {{ start }} as training_hours,
        crowdcast_run_model(
            {{ crowdcast.slice('series.y', start, 'windows.cutoff_hour') }},
            case when models.model like 'sarima%' then models.model || '{{ order }}' else models.model end,
            {{ horizon }},
            24,
            {{ var('crowdcast_level') | int }},
            case when models.model = 'sarimax' then {{ crowdcast.list_of(regressors) }} end
        ) as run
    from {{ windows }} as windows
    inner join {{ ref('int_crowdcast__series') }} as series
        on windows.job_id = series.job_id and windows.metric = series.metric
    cross join (select {{ crowdcast.explode(crowdcast.list_of(models)) }} as model) as models
    where windows.cutoff_hour > series.first_known_hour or series.first_known_hour = 0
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
