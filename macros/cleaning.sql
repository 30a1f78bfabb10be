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
