{% macro list_of(expressions) -%}
    {{ adapter.dispatch('list_of', 'crowdcast')(expressions) }}
{%- endmacro %}

{% macro default__list_of(expressions) -%}
    list_value({{ expressions | join(', ') }})
{%- endmacro %}


{# The whole numbers from `first` to `last`; none if `last` is smaller. #}
{% macro sequence(first, last, step=1) -%}
    {{ adapter.dispatch('sequence', 'crowdcast')(first, last, step) }}
{%- endmacro %}

{% macro default__sequence(first, last, step) -%}
    generate_series({{ first }}, {{ last }}, {{ step }})
{%- endmacro %}


{# In a select list: one row for each element. #}
{% macro explode(list) -%}
    {{ adapter.dispatch('explode', 'crowdcast')(list) }}
{%- endmacro %}

{% macro default__explode(list) -%}
    unnest({{ list }})
{%- endmacro %}


{# An aggregate: the group's values in order, nulls included. #}
{% macro ordered_list(value, order, type='double') -%}
    {{ adapter.dispatch('ordered_list', 'crowdcast')('cast(' ~ value ~ ' as ' ~ type ~ ')' if type else value, order) }}
{%- endmacro %}

{% macro default__ordered_list(value, order) -%}
    list({{ value }} order by {{ order }})
{%- endmacro %}


{# The elements from position `start` up to but without `end`, counted from 0. #}
{% macro slice(list, start, end) -%}
    {{ adapter.dispatch('slice', 'crowdcast')(list, start, end) }}
{%- endmacro %}

{% macro default__slice(list, start, end) -%}
    list_slice({{ list }}, {{ start }} + 1, {{ end }})
{%- endmacro %}


{% macro with_zeros_before(list, count) -%}
    {{ adapter.dispatch('with_zeros_before', 'crowdcast')(list, count) }}
{%- endmacro %}

{% macro default__with_zeros_before(list, count) -%}
    list_concat(list_resize([0e0], {{ count }}, 0e0), {{ list }})
{%- endmacro %}


{% macro struct_of(fields) -%}
    {{ adapter.dispatch('struct_of', 'crowdcast')(fields) }}
{%- endmacro %}

{% macro default__struct_of(fields) -%}
    struct_pack({% for name, value in fields.items() %}{{ name }} := {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}
