{#
    The weight of one person's vote on an item. Weights are whole numbers, so that equal tallies
    tie exactly, and this is the smallest that up to 16 repeats can share evenly.
#}
{% macro whole_vote() %}720720{% endmacro %}


{% macro label_number(label) -%}
    case when abs({{ crowdcast.as_number(label) }}) < 1e15 then {{ crowdcast.as_number(label) }} end
{%- endmacro %}


{% macro label_numbers(label) -%}
    case when {{ crowdcast.all_moderate(crowdcast.as_numbers(label)) }} then {{ crowdcast.as_numbers(label) }} end
{%- endmacro %}


{% macro label_dimensions(label) -%}
    {{ crowdcast.length_of(crowdcast.label_numbers(label)) }}
{%- endmacro %}


{# Numbers get one spelling, so that 5 and 5.0 are one rating. Null if it is not of the kind. #}
{% macro label_of_kind(label, kind) -%}
    case {{ kind }}
        when 'ratings' then cast({{ crowdcast.label_number(label) }} as string)
        when 'vectors' then cast({{ crowdcast.label_numbers(label) }} as string)
        else {{ label }}
    end
{%- endmacro %}


{# A group's labels, as crowdcast_infer_labels takes them. #}
{% macro label_list() -%}
    array_agg({{ crowdcast.struct_of({'item_id': 'item_id', 'contributor_id': 'contributor_id', 'label': 'label'}) }})
{%- endmacro %}


{# The order of arrival. Labels without times get an arbitrary one that is not the order of the rows. #}
{% macro arrival_order(votes) -%}
    {{ votes }}.submitted_at nulls last, {{ crowdcast.shuffled([votes ~ '.item_id', votes ~ '.contributor_id', votes ~ '.label']) }}
{%- endmacro %}


{# A computed rating as text. Spark would write a small or large double with an exponent. #}
{% macro rating_text(rating) -%}
    regexp_replace(cast(cast({{ rating }} as decimal(30, 6)) as string), '[.]?0+$', '')
{%- endmacro %}
