{# Null for anonymous people, whose numbers may differ from one export to the next. #}
{% macro contributor_fingerprint(contributor_id) -%}
    case when {{ contributor_id }} not like 'anonymous-%' then md5({{ contributor_id }}) end
{%- endmacro %}


{# For each other input that has backtests: its rows, as an id and a text. #}
{% macro untimed_landmarks() %}
    {% set queries = {} %}
    {% if crowdcast.has_labels() and var.has_var('crowdcast_labels') %}
        {% do queries.update(labels=
            "select job_id as subject_id, concat_ws('|', item_id, contributor_id, label) as content from "
            ~ ref('core_crowdcast__label_rows') ~ " where rejection is null"
        ) %}
    {% endif %}
    {% if crowdcast.has_contests() %}
        {% do queries.update(challenges=
            "select challenge_id as subject_id, cast(epoch_us(registration_start_at) as string) as content from "
            ~ ref('core_crowdcast__challenges') ~ " where rejection is null"
        ) %}
    {% endif %}
    {{ return(queries) }}
{% endmacro %}
