{# An aggregate: the exact quantile, interpolated. #}
{% macro quantile(value, share) -%}
    {{ adapter.dispatch('quantile', 'crowdcast')(value, share) }}
{%- endmacro %}

{% macro default__quantile(value, share) -%}
    quantile_cont({{ value }}, {{ share }})
{%- endmacro %}

{% macro spark__quantile(value, share) -%}
    percentile({{ value }}, {{ share }})
{%- endmacro %}


{# A number as text, rounded, for a sentence. #}
{% macro shown(value, decimals=0) -%}
    {{ adapter.dispatch('shown', 'crowdcast')(value, decimals) }}
{%- endmacro %}

{% macro default__shown(value, decimals) -%}
    printf('%,.{{ decimals }}f', cast({{ value }} as double))
{%- endmacro %}

{% macro spark__shown(value, decimals) -%}
    format_number(cast({{ value }} as double), {{ decimals }})
{%- endmacro %}


{# Nothing that is yet to happen is certain. #}
{% macro shown_chance(chance) -%}
    case
        when {{ chance }} < 0.01 then '<1%'
        when {{ chance }} > 0.99 then '>99%'
        else concat({{ crowdcast.shown('100 * ' ~ chance) }}, '%')
    end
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


{# The nearest whole number. #}
{% macro whole(value) -%}
    {{ adapter.dispatch('whole', 'crowdcast')(value) }}
{%- endmacro %}

{% macro default__whole(value) -%}
    cast({{ value }} as bigint)
{%- endmacro %}

{% macro spark__whole(value) -%}
    cast(rint({{ value }}) as bigint)
{%- endmacro %}


{# An arbitrary number that the texts decide, alike on every engine and version. #}
{% macro shuffled(texts) -%}
    {{ adapter.dispatch('shuffled', 'crowdcast')(texts) }}
{%- endmacro %}

{% macro default__shuffled(texts) -%}
    cast('0x' || left(md5({{ texts | join(" || '|' || ") }}), 15) as bigint)
{%- endmacro %}

{% macro spark__shuffled(texts) -%}
    cast(conv(left(md5({{ texts | join(" || '|' || ") }}), 15), 16, 10) as bigint)
{%- endmacro %}
