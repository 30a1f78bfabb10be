{# The model's name with the order that the vars give, where it takes one. #}
{% macro with_order(model) -%}
    {%- set order = '({})({})'.format(var('crowdcast_sarima_order') | join(','), var('crowdcast_sarima_seasonal_order') | join(',')) -%}
    case when {{ model }} like 'sarima%' then {{ model }} || '{{ order }}' else {{ model }} end
{%- endmacro %}


{# The columns of a window that hold SARIMAX's regressors. #}
{% macro lagged_regressors() %}
    {% set columns = [] %}
    {% for name in crowdcast.settings().sarimax_regressors %}
        {% do columns.append('series.lagged_' ~ name) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# How far back auto follows each person: six weeks. #}
{% macro roster_hours() %}
    {{ return([var('crowdcast_history_hours') | int, 1008] | min) }}
{% endmacro %}


{# The chosen models that read a bare series, as a list. #}
{% macro series_models() %}
    {% set names = [] %}
    {% for name in crowdcast.settings().models if name != 'auto' %}
        {% do names.append(crowdcast.with_order(crowdcast.text_literal(name))) %}
    {% endfor %}
    {{ return(crowdcast.list_of(names) if names else none) }}
{% endmacro %}
