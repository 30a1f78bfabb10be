{#
    What a model may see at each row of `windows` (job_id, metric, cutoff_hour). Live forecasts,
    backtests, the thesis's folds and the fitting of `auto` differ only in their windows.
#}
{% macro known_at_cutoffs(windows) %}
    {%- set start = 'greatest(windows.cutoff_hour - ' ~ var('crowdcast_history_hours') | int ~ ', 0)' -%}
    {%- set cutoff_at = crowdcast.add_hours('series.first_hour_at', 'windows.cutoff_hour') -%}
    {%- set regressors = [] -%}
    {%- for name in crowdcast.list_setting('sarimax_regressors') -%}
        {%- do regressors.append(crowdcast.slice('series.lagged_' ~ name, start, 'windows.cutoff_hour + 24')) -%}
    {%- endfor -%}

    select
        windows.*,
        {{ cutoff_at }} as cutoff_at,
        windows.cutoff_hour - {{ start }} as training_hours,
        {{ crowdcast.slice('series.y', start, 'windows.cutoff_hour') }} as y,
        {{ crowdcast.list_of(regressors) }} as regressors,
        {{ crowdcast.struct_of({
            'tasks': crowdcast.slice('series.tasks', start, 'windows.cutoff_hour'),
            'contributors': crowdcast.slice('series.contributors', start, 'windows.cutoff_hour'),
            'joiners': crowdcast.slice('series.joiners', start, 'windows.cutoff_hour'),
            'type_rhythm': 'rhythms.rhythm',
            'clock_hour': 'cast(' ~ crowdcast.seconds(cutoff_at) ~ ' / 3600 as bigint) % 24',
            'tasks_left': 'latest.target_tasks - case when windows.cutoff_hour > 0 then latest.cumulative_tasks else 0 end',
            'unit': "case when windows.metric = 'hours' then latest.hours_per_task else 1 end",
        }) }} as crowd
    from {{ windows }} as windows
    inner join {{ ref('int_crowdcast__series') }} as series
        on windows.job_id = series.job_id and windows.metric = series.metric
    inner join {{ ref('crowdcast__jobs') }} as jobs on windows.job_id = jobs.job_id
    {#- In a job's first hour, that hour alone can say how long a task takes. #}
    inner join {{ ref('crowdcast__job_hourly') }} as latest
        on windows.job_id = latest.job_id and greatest(windows.cutoff_hour - 1, 0) = latest.job_hour
    left join {{ ref('int_crowdcast__type_rhythms') }} as rhythms
        on coalesce(jobs.job_type, '') = rhythms.job_type
            and floor({{ crowdcast.seconds(cutoff_at) }} / 86400) = rhythms.day_number
    where windows.cutoff_hour > series.first_known_hour or series.first_known_hour = 0
{% endmacro %}


{# Run each model at each window. `keep` names more columns of `windows` to carry along. #}
{% macro run_models(windows, horizon, models=none, level=none, keep=[]) %}
    {%- set order = '({})({})'.format(var('crowdcast_sarima_order') | join(','), var('crowdcast_sarima_seasonal_order') | join(',')) -%}
    {%- set names = [] -%}
    {%- for name in (models or crowdcast.list_setting('models')) | unique -%}
        {%- do names.append(crowdcast.text_literal(name)) -%}
    {%- endfor -%}

    select
        known.job_id,
        known.metric,
        models.model,
        {%- for column in keep %}
        known.{{ column }},
        {%- endfor %}
        known.cutoff_at,
        known.training_hours,
        crowdcast_run_model(
            known.y,
            case when models.model like 'sarima%' then models.model || '{{ order }}' else models.model end,
            {{ horizon }},
            24,
            {{ level or var('crowdcast_level') | int }},
            known.regressors,
            known.crowd
        ) as run
    from ({{ crowdcast.known_at_cutoffs(windows) }}) as known
    cross join (select {{ crowdcast.explode(crowdcast.list_of(names)) }} as model) as models
{% endmacro %}
