{% macro text_literal(text) -%}
    {{ adapter.dispatch('text_literal', 'crowdcast')(text) }}
{%- endmacro %}

{% macro default__text_literal(text) -%}
    '{{ text | string | replace("'", "''") }}'
{%- endmacro %}

{% macro spark__text_literal(text) -%}
    {#- Spark would replace ${name} even inside quotes. -#}
    '{{ text | string | replace('\\', '\\\\') | replace("'", "\\'") | replace('$', '\\u0024') }}'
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
                    '([\p{Han}\p{Hiragana}\p{Katakana}]|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]{1,4})|[\t\n\r\p{Z}\x{200b}、。，！？：；「」（）ー]',
                    ' \1 ',
                    'g'
                )
            end,
            ' '
        ),
        lambda token: token != ''
    ))
{%- endmacro %}

{% macro spark__count_tokens(text) -%}
    {%- set single, runs = '\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}', '\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}\\p{IsTibetan}' -%}
    {%- set spaces = '\\t\\n\\r\\p{Z}\\x{200b}、。，！？：；「」（）ー' -%}
    case
        when octet_length({{ text }}) = length({{ text }}) then regexp_count({{ text }}, r'[^ \t\n\r]+')
        else regexp_count({{ text }}, r'[{{ single }}]|[{{ runs }}]{1,4}|[^{{ single ~ runs ~ spaces }}]+')
    end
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

{% macro spark__count_entries(text) -%}
    coalesce(json_array_length({{ text }}), regexp_count({{ text }}, r'[^,;|\n]*[\p{L}\p{N}][^,;|\n]*'))
{%- endmacro %}


{# The distinct entries of a list in text, sorted and in lower case. #}
{% macro entries(text) -%}
    list_sort(list_distinct(list_transform(
        regexp_extract_all(lower(coalesce({{ text }}, '')), '[^,;|\["\]]*[\p{L}\p{N}][^,;|\["\]]*'),
        lambda entry: trim(entry)
    )))
{%- endmacro %}
