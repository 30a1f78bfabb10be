{#
    The weight of one person's vote on an item. Weights are whole numbers, so that equal tallies
    tie exactly, and this is the smallest that up to 16 repeats can share evenly.
#}
{% macro whole_vote() %}720720{% endmacro %}


{# A label's text if it may hold several questions, as JSON does. Otherwise null. #}
{% macro composite(label) -%}
    case
        when left({{ label }}, 1) = '{'
            or (left({{ label }}, 1) = '[' and (contains({{ label }}, '"from_name"') or contains({{ label }}, '"task"')))
            then {{ label }}
    end
{%- endmacro %}


{# What programs write where there is no value. None and N/A are often classes, so they count. #}
{% macro is_no_answer(label) -%}
    ({{ label }} is null or (length({{ label }}) <= 4 and lower({{ label }}) in ('nan', 'null', '#n/a')))
{%- endmacro %}


{# A group's votes, as the functions of labels take them. #}
{% macro vote_list(more={}) -%}
    array_agg({{ crowdcast.struct_of(dict(
        item_id='item_id', contributor_id='contributor_id', label='label',
        weight='weight / ' ~ crowdcast.whole_vote(), **more
    )) }})
{%- endmacro %}


{# The order of arrival. Labels without times get an arbitrary one that is not the order of the rows. #}
{% macro arrival_order(votes) -%}
    {{ votes }}.submitted_at nulls last, {{ crowdcast.shuffled([votes ~ '.item_id', votes ~ '.contributor_id', votes ~ '.label']) }}, {{ votes }}.question_id
{%- endmacro %}


{# A computed rating as text. Spark would write a small or large double with an exponent. #}
{% macro rating_text(rating) -%}
    regexp_replace(cast(cast({{ rating }} as decimal(30, 6)) as string), '[.]?0+$', '')
{%- endmacro %}
