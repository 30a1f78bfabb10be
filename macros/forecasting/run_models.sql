{#
    What a model may see at each row of `windows` (job_id, metric, cutoff_hour). Live forecasts,
    backtests, the thesis's folds and the fitting of `auto` differ only in their windows.
#}
{% macro known_at_cutoffs(windows, models=['auto'], keep=[], regressor_names=none) %}
    {%- set history = var('crowdcast_history_hours') | int -%}
    {%- set cutoff_at = crowdcast.add_hours('series.first_hour_at', 'windows.cutoff_hour') -%}
    {%- set start, end = 'runs.start_hour - blocks.first_hour', 'runs.cutoff_hour - blocks.first_hour' -%}
    {%- set regressors = [] -%}
    {%- for name in regressor_names or crowdcast.list_setting('sarimax_regressors') -%}
        {%- do regressors.append(crowdcast.slice(crowdcast.with_zeros_before('blocks.' ~ name, 24), start, end ~ ' + 24')) -%}
    {%- endfor -%}
    {%- set names = [] -%}
    {%- for name in models | unique -%}
        {%- do names.append(crowdcast.text_literal(name)) -%}
    {%- endfor -%}

    select {{ crowdcast.spread() }}
        runs.*,
        {{ crowdcast.slice(crowdcast.metric_value('runs.metric', 'blocks'), start, end) }} as y,
        case when runs.model = 'sarimax' then {{ crowdcast.list_of(regressors) }} end as regressors,
        case when runs.model = 'auto' then {{ crowdcast.struct_of({
            'tasks': crowdcast.slice('blocks.tasks', start, end),
            'contributors': crowdcast.slice('blocks.contributors', start, end),
            'joiners': crowdcast.slice('blocks.new_contributors', start, end),
            'type_rhythm': 'runs.rhythm',
            'clock_hour': 'cast(' ~ crowdcast.seconds('runs.cutoff_at') ~ ' / 3600 as bigint) % 24',
            'tasks_left': 'runs.tasks_left',
            'unit': "case when runs.metric = 'hours' then runs.hours_per_task else 1 end",
        }) }} end as crowd
    from (
        {#- `distinct` keeps these joins ahead of the one that adds the long lists, which then streams. #}
        select distinct
            windows.job_id,
            windows.metric,
            windows.cutoff_hour,
            {%- for column in keep %}
            windows.{{ column }},
            {%- endfor %}
            models.model,
            {{ cutoff_at }} as cutoff_at,
            greatest(windows.cutoff_hour - {{ history }}, 0) as start_hour,
            rhythms.rhythm,
            latest.hours_per_task,
            latest.target_tasks - case when windows.cutoff_hour > 0 then latest.cumulative_tasks else 0 end
                as tasks_left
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
        cross join (select {{ crowdcast.explode(crowdcast.list_of(names)) }} as model) as models
        where windows.cutoff_hour > series.first_known_hour or series.first_known_hour = 0
    ) as runs
    inner join {{ ref('int_crowdcast__series_blocks') }} as blocks
        on runs.job_id = blocks.job_id and floor(runs.cutoff_hour / {{ history }}) = blocks.block_number
{% endmacro %}


{# Run each model at each window. `keep` names more columns of `windows` to carry along. #}
{% macro run_models(windows, horizon, models=none, level=none, keep=[]) %}
    select
        job_id,
        metric,
        model,
        {%- for column in keep %}
        {{ column }},
        {%- endfor %}
        cutoff_at,
        cutoff_hour - start_hour as training_hours,
        crowdcast_run_model(
            y,
            {{ crowdcast.with_order('model') }},
            {{ horizon }},
            24,
            {{ level or var('crowdcast_level') | int }},
            regressors,
            crowd
        ) as run
    from ({{ crowdcast.known_at_cutoffs(windows, models or crowdcast.list_setting('models'), keep) }}) as known
{% endmacro %}


{# The model's name with the order that the vars give, where it takes one. #}
{% macro with_order(model) -%}
    {%- set order = '({})({})'.format(var('crowdcast_sarima_order') | join(','), var('crowdcast_sarima_seasonal_order') | join(',')) -%}
    case when {{ model }} like 'sarima%' then {{ model }} || '{{ order }}' else {{ model }} end
{%- endmacro %}
