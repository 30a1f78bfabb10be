{% macro clean_label(label) -%}
    nullif(nfc_normalize(trim({{ label }})), '')
{%- endmacro %}


{% macro label_number(label) -%}
    case when abs(try_cast({{ label }} as double)) < 1e15 then try_cast({{ label }} as double) end
{%- endmacro %}


{# A list of numbers, or one Label Studio rectangle as x, y, width and height. Otherwise null. #}
{% macro label_numbers(label) -%}
    {%- set numbers -%}
        case
            when starts_with({{ label }}, '[{') and try(json_array_length({{ label }})) = 1
                then try(cast(json_extract_string({{ label }}, ['$[0].x', '$[0].y', '$[0].width', '$[0].height']) as double[]))
            when {{ label }} like '[%' then try_cast({{ label }} as double[])
        end
    {%- endset -%}
    case when len(list_filter({{ numbers }}, lambda part: abs(part) < 1e15)) = len({{ numbers }}) then {{ numbers }} end
{%- endmacro %}


{# Numbers get one spelling, so that 5 and 5.0 are one rating. Null if it is not of the kind. #}
{% macro label_of_kind(label, kind) -%}
    case {{ kind }}
        when 'ratings' then cast({{ crowdcast.label_number(label) }} as varchar)
        when 'vectors' then cast({{ crowdcast.label_numbers(label) }} as varchar)
        else {{ label }}
    end
{%- endmacro %}


{# A group's labels, as crowdcast_infer_labels takes them. #}
{% macro label_list() -%}
    list({{ crowdcast.struct_of({'item_id': 'item_id', 'contributor_id': 'contributor_id', 'label': 'label'}) }})
{%- endmacro %}
