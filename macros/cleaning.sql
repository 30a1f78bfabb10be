{# The rows that are not used, with their reasons, under the chosen preset. #}
{% macro rejections() -%}
    {{ ref('int_crowdcast__thesis_rejections' if crowdcast.is_thesis() else 'int_crowdcast__rejections') }}
{%- endmacro %}


{% macro task_tokens(tasks) -%}
    case
        when {{ tasks }}.n_tokens >= 0 then {{ tasks }}.n_tokens
        else {{ crowdcast.count_tokens(tasks ~ '.text_content') }}
    end
{%- endmacro %}


{# Any earlier time is a placeholder. #}
{% macro earliest_time() -%}
    {{ crowdcast.time_literal(modules.datetime.datetime(var('crowdcast_earliest_year') | int, 1, 1, tzinfo=modules.pytz.utc)) }}
{%- endmacro %}


{# For `order by`: the engines differ in where they put nulls. #}
{% macro nulls_last(terms) -%}
    {{ terms | join(' nulls last, ') }} nulls last
{%- endmacro %}
