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


{# Aggregates: n_pairs, Pearson's correlation, and the reason where there is none. #}
{% macro correlation(first, second) -%}
    {%- set n = 'count(' ~ first ~ ' + ' ~ second ~ ')' -%}
    {%- set varies -%}
        {% for value, other in [(first, second), (second, first)] -%}
            max({{ value }} + 0 * {{ other }}) > min({{ value }} + 0 * {{ other }}){{ ' and ' if loop.first }}
        {%- endfor %}
    {%- endset -%}
    {{ n }} as n_pairs,
    case when {{ n }} >= 3 and {{ varies }} then round(corr({{ first }}, {{ second }}), 6) end as correlation,
    case when {{ n }} < 3 then 'too_short' when not ({{ varies }}) then 'constant' end as reason
{%- endmacro %}
