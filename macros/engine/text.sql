{% macro text_literal(text) -%}
    {{ adapter.dispatch('text_literal', 'crowdcast')(text) }}
{%- endmacro %}

{% macro default__text_literal(text) -%}
    '{{ text | string | replace("'", "''") }}'
{%- endmacro %}


{#
    Words between white space. In scripts without spaces, a Chinese or Japanese character is one
    token, and so is each run of up to four Thai, Lao, Khmer, Burmese or Tibetan characters.
#}
{% macro count_tokens(text) -%}
    {{ adapter.dispatch('count_tokens', 'crowdcast')(text) }}
{%- endmacro %}

{% macro default__count_tokens(text) -%}
    {#- Regular expressions are ten times slower than splitting, and ASCII text needs none. -#}
    len(list_filter(
        string_split(
            case
                when strlen({{ text }}) = length({{ text }})
                    then replace(replace(replace({{ text }}, chr(9), ' '), chr(10), ' '), chr(13), ' ')
                else regexp_replace(
                    {{ text }},
                    '([\p{Han}\p{Hiragana}\p{Katakana}]|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]{1,4})|[\s\p{Z}\x{200b}、。，！？：；「」（）ー]',
                    ' \1 ',
                    'g'
                )
            end,
            ' '
        ),
        lambda token: token != ''
    ))
{%- endmacro %}


{# The entries of a JSON list, or of a list separated by commas, semicolons, bars or line ends. #}
{% macro count_entries(text) -%}
    {{ adapter.dispatch('count_entries', 'crowdcast')(text) }}
{%- endmacro %}

{% macro default__count_entries(text) -%}
    case
        when {{ text }} like '[%' and json_valid({{ text }}) then cast(json_array_length({{ text }}) as bigint)
        else len(regexp_extract_all({{ text }}, '[^,;|\n]*[\p{L}\p{N}][^,;|\n]*'))
    end
{%- endmacro %}


{# The distinct entries of a list in text, sorted and in lower case. #}
{% macro entries(text) -%}
    list_sort(list_distinct(list_transform(
        regexp_extract_all(lower(coalesce({{ text }}, '')), '[^,;|\["\]]*[\p{L}\p{N}][^,;|\["\]]*'),
        lambda entry: trim(entry)
    )))
{%- endmacro %}
