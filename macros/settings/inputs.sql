{# The inputs that were given, by name. #}
{% macro inputs() %}
    {% set given = {} %}
    {% for name in crowdcast.input_names() if var('crowdcast_' ~ name, none) %}
        {% do given.update({name: var('crowdcast_' ~ name)}) %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}


{% macro input_names() %}
    {{ return(['tasks', 'jobs', 'calendar', 'plans', 'labels', 'gold', 'events', 'challenges', 'participations']) }}
{% endmacro %}


{# Whether the models that need a task log are built. Reading the var would render its ref(). #}
{% macro has_log() %}
    {{ return(var.has_var('crowdcast_tasks')) }}
{% endmacro %}


{% macro has_labels() %}
    {{ return(var('crowdcast_quality') == true and (crowdcast.has_log() or var.has_var('crowdcast_labels'))) }}
{% endmacro %}


{% macro has_events() %}
    {{ return(crowdcast.on_duckdb() and var.has_var('crowdcast_events')) }}
{% endmacro %}


{% macro has_contests() %}
    {{ return(crowdcast.on_duckdb() and var.has_var('crowdcast_challenges') and var.has_var('crowdcast_participations')) }}
{% endmacro %}


{% macro is_thesis() %}
    {{ return(var('crowdcast_preset') == 'thesis') }}
{% endmacro %}


{# The table that `load_input` fills for a staging model. #}
{% macro input_table(name) %}
    {% do var('crowdcast_' ~ name, none) %}  {# rendering it records the lineage of a ref() in it #}
    {{ return(this.incorporate(path={'identifier': 'crowdcast_input_' ~ name})) }}
{% endmacro %}


{# DuckDB must load before the model's transaction starts. dbt-spark runs only hooks within one. #}
{% macro loading_hook(name) %}
    {{ return({'sql': "{{ crowdcast.load_input('" ~ name ~ "') }}", 'transaction': not crowdcast.on_duckdb()}) }}
{% endmacro %}


{% macro load_input(name) %}
    {% if execute and flags.WHICH != 'clone' %}
        {% set given = var('crowdcast_' ~ name, none) %}
        {% if model.depends_on.nodes %}
            {# The var holds a ref or a source, which dbt may have made a subquery, a file or a CTE. #}
            {% set ctes = model.extra_ctes | map(attribute='sql') | join(',') %}
            {% set given = {
                'name': model.depends_on.nodes | join(', '),
                'query': ('with ' ~ ctes if ctes else '') ~ '\nselect * from ' ~ given,
            } %}
        {% endif %}
        {% set sources = crowdcast.call_plugin(
            'load_input',
            name=name,
            given=given,
            table=crowdcast.input_table(name) | string,
            options=crowdcast.settings().read_options
        ) %}
        {% for source in sources %}
            {% do log('crowdcast read ' ~ source.description) %}
        {% endfor %}
        {% set notices = sources | sum(attribute='notices', start=[]) %}
        {% for notice in notices[:5] %}
            {% do log(notice, info=true) %}
        {% endfor %}
        {% if notices[5:] %}
            {% do log((notices | length - 5) ~ ' more files have such a notice.', info=true) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# A package's selectors do not reach a consumer's project, so there a var asks for the slow models. #}
{% macro offers_slow_models() %}
    {{ return(crowdcast.on_duckdb() and (project_name == 'crowdcast' or var('crowdcast_explore') == true)) }}
{% endmacro %}
