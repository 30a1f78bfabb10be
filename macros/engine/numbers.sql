{# An aggregate: the exact quantile, interpolated. #}
{% macro quantile(value, share) -%}
    {{ adapter.dispatch('quantile', 'crowdcast')(value, share) }}
{%- endmacro %}

{% macro default__quantile(value, share) -%}
    quantile_cont({{ value }}, {{ share }})
{%- endmacro %}


{# A number as text, rounded, for a sentence. #}
{% macro shown(value, decimals=0) -%}
    {{ adapter.dispatch('shown', 'crowdcast')(value, decimals) }}
{%- endmacro %}

{% macro default__shown(value, decimals) -%}
    printf('%,.{{ decimals }}f', cast({{ value }} as double))
{%- endmacro %}
