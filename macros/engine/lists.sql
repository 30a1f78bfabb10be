{% macro list_of(expressions) -%}
    {{ adapter.dispatch('list_of', 'crowdcast')(expressions) }}
{%- endmacro %}

{% macro default__list_of(expressions) -%}
    list_value({{ expressions | join(', ') }})
{%- endmacro %}

{% macro spark__list_of(expressions) -%}
    array({{ expressions | join(', ') }})
{%- endmacro %}


{# The whole numbers from `first` to `last`; none if `last` is smaller. #}
{% macro sequence(first, last, step=1) -%}
    {{ adapter.dispatch('sequence', 'crowdcast')(first, last, step) }}
{%- endmacro %}

{% macro default__sequence(first, last, step) -%}
    generate_series({{ first }}, {{ last }}, {{ step }})
{%- endmacro %}

{% macro spark__sequence(first, last, step) -%}
    case when {{ first }} <= {{ last }} then sequence(cast({{ first }} as bigint), {{ last }}, {{ step }}) end
{%- endmacro %}


{# In a select list: one row for each element. #}
{% macro explode(list) -%}
    {{ adapter.dispatch('explode', 'crowdcast')(list) }}
{%- endmacro %}

{% macro default__explode(list) -%}
    unnest({{ list }})
{%- endmacro %}

{% macro spark__explode(list) -%}
    explode({{ list }})
{%- endmacro %}


{# An aggregate: the group's values in order, nulls included. #}
{% macro ordered_list(value, order, type='double') -%}
    {{ adapter.dispatch('ordered_list', 'crowdcast')('cast(' ~ value ~ ' as ' ~ type ~ ')' if type else value, order) }}
{%- endmacro %}

{% macro default__ordered_list(value, order) -%}
    list({{ value }} order by {{ order }})
{%- endmacro %}

{% macro spark__ordered_list(value, order) -%}
    sort_array(collect_list(named_struct('place', {{ order }}, 'value', {{ value }}))).value
{%- endmacro %}


{# An aggregate: the group's values, in no set order. #}
{% macro unordered_list(value) -%}
    {{ adapter.dispatch('unordered_list', 'crowdcast')(value) }}
{%- endmacro %}

{% macro default__unordered_list(value) -%}
    list({{ value }})
{%- endmacro %}

{% macro spark__unordered_list(value) -%}
    collect_list({{ value }})
{%- endmacro %}


{# The elements from position `start` up to but without `end`, counted from 0. #}
{% macro slice(list, start, end) -%}
    {{ adapter.dispatch('slice', 'crowdcast')(list, start, end) }}
{%- endmacro %}

{% macro default__slice(list, start, end) -%}
    list_slice({{ list }}, {{ start }} + 1, {{ end }})
{%- endmacro %}

{% macro spark__slice(list, start, end) -%}
    slice({{ list }}, {{ start }} + 1, {{ end }} - ({{ start }}))
{%- endmacro %}


{% macro with_zeros_before(list, count) -%}
    {{ adapter.dispatch('with_zeros_before', 'crowdcast')(list, count) }}
{%- endmacro %}

{% macro default__with_zeros_before(list, count) -%}
    list_concat(list_resize([0e0], {{ count }}, 0e0), {{ list }})
{%- endmacro %}

{% macro spark__with_zeros_before(list, count) -%}
    concat(array_repeat(0e0, {{ count }}), {{ list }})
{%- endmacro %}


{% macro struct_of(fields) -%}
    {{ adapter.dispatch('struct_of', 'crowdcast')(fields) }}
{%- endmacro %}

{% macro default__struct_of(fields) -%}
    struct_pack({% for name, value in fields.items() %}{{ name }} := {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro spark__struct_of(fields) -%}
    struct({% for name, value in fields.items() %}{{ value }} as {{ name }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{% macro length_of(list) -%}
    {{ adapter.dispatch('length_of', 'crowdcast')(list) }}
{%- endmacro %}

{% macro default__length_of(list) -%}
    len({{ list }})
{%- endmacro %}

{% macro spark__length_of(list) -%}
    array_size({{ list }})
{%- endmacro %}

{% macro with_zeros_after(list, count) -%}
    {{ adapter.dispatch('with_zeros_after', 'crowdcast')(list, count) }}
{%- endmacro %}

{% macro default__with_zeros_after(list, count) -%}
    list_resize({{ list }}, len({{ list }}) + {{ count }}, 0e0)
{%- endmacro %}

{% macro spark__with_zeros_after(list, count) -%}
    concat({{ list }}, array_repeat(0e0, cast({{ count }} as integer)))
{%- endmacro %}


{# An aggregate: the group's sentences, one after another. #}
{% macro paragraph(sentence, order) -%}
    {{ 'array_to_string' if crowdcast.on_duckdb() else 'array_join' }}({{ crowdcast.ordered_list(sentence, order, type=none) }}, ' ')
{%- endmacro %}
