{# The inputs that were given, by name. #}
{% macro inputs() %}
    {% set given = {} %}
    {% for name in crowdcast.input_names() if var('crowdcast_' ~ name, none) %}
        {% do given.update({name: var('crowdcast_' ~ name)}) %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}


{% macro input_names() %}
    {{ return(['tasks', 'jobs', 'calendar', 'labels', 'gold', 'events', 'challenges', 'participations']) }}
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


{% macro is_thesis() %}
    {{ return(var('crowdcast_preset') == 'thesis') }}
{% endmacro %}


{# The table that `load_input` fills for a staging model. #}
{% macro input_table(name) %}
    {% do var('crowdcast_' ~ name, none) %}  {# rendering it records the lineage of a ref() in it #}
    {{ return(this.incorporate(path={'identifier': 'crowdcast_input_' ~ name})) }}
{% endmacro %}


{% macro read_options() %}
    {% set settings = crowdcast.settings() %}
    {% set options = {} %}
    {% for name in ['columns', 'timezone', 'date_order', 'decimal_mark', 'max_unreadable_percent'] %}
        {% do options.update({name: settings[name]}) %}
    {% endfor %}
    {{ return(options) }}
{% endmacro %}


{# DuckDB must load before the model's transaction starts. dbt-spark runs only hooks within one. #}
{% macro loading_hook(name) %}
    {{ return({'sql': "{{ crowdcast.load_input('" ~ name ~ "') }}", 'transaction': not crowdcast.on_duckdb()}) }}
{% endmacro %}


{% macro load_input(name) %}
    {% if execute %}
        {% do crowdcast.call_plugin(
            'load_input',
            name=name,
            given=var('crowdcast_' ~ name, none),
            table=crowdcast.input_table(name) | string,
            options=crowdcast.read_options()
        ) %}
    {% endif %}
{% endmacro %}


{# A package's selectors do not reach a consumer's project, so there a var asks for the slow models. #}
{% macro offers_slow_models() %}
    {{ return(crowdcast.on_duckdb() and (project_name == 'crowdcast' or var('crowdcast_explore') == true)) }}
{% endmacro %}
