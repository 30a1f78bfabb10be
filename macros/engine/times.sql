{# Time arithmetic goes through seconds since 1970, so that no session zone can affect it. #}

{% macro seconds(time) -%}
    {{ adapter.dispatch('seconds', 'crowdcast')(time) }}
{%- endmacro %}

{% macro default__seconds(time) -%}
    (epoch_us({{ time }}) / 1e6)
{%- endmacro %}

{% macro spark__seconds(time) -%}
    (unix_micros({{ time }}) / 1e6)
{%- endmacro %}


{% macro from_seconds(seconds) -%}
    {{ adapter.dispatch('from_seconds', 'crowdcast')(seconds) }}
{%- endmacro %}

{% macro default__from_seconds(seconds) -%}
    to_timestamp({{ seconds }})
{%- endmacro %}

{% macro spark__from_seconds(seconds) -%}
    timestamp_micros(cast(rint(({{ seconds }}) * 1e6) as bigint))
{%- endmacro %}


{% macro hour_of(time) -%}
    {{ crowdcast.from_seconds('floor(' ~ crowdcast.seconds(time) ~ ' / 3600) * 3600') }}
{%- endmacro %}


{% macro add_hours(time, hours) -%}
    {{ crowdcast.from_seconds(crowdcast.seconds(time) ~ ' + (' ~ hours ~ ') * 3600e0') }}
{%- endmacro %}


{% macro hours_between(start, end) -%}
    (({{ crowdcast.seconds(end) }} - {{ crowdcast.seconds(start) }}) / 3600)
{%- endmacro %}


{% macro time_literal(moment) -%}
    {{ crowdcast.from_seconds(moment.timestamp() if moment else 'cast(null as double)') }}
{%- endmacro %}


{# The wall-clock time in the user's zone. #}
{% macro local_time(time) -%}
    {{ adapter.dispatch('local_time', 'crowdcast')(time, crowdcast.text_literal(crowdcast.settings().timezone)) }}
{%- endmacro %}

{% macro default__local_time(time, zone) -%}
    timezone({{ zone }}, {{ time }})
{%- endmacro %}

{% macro spark__local_time(time, zone) -%}
    convert_timezone(current_timezone(), {{ zone }}, cast({{ time }} as timestamp_ntz))
{%- endmacro %}


{% macro local_date(time) -%}
    cast({{ crowdcast.local_time(time) }} as date)
{%- endmacro %}


{# The local day as text, for a sentence: Tue 25 Mar 2025. #}
{% macro shown_day(time) -%}
    {{ adapter.dispatch('shown_day', 'crowdcast')(crowdcast.local_date(time)) }}
{%- endmacro %}

{% macro default__shown_day(day) -%}
    strftime({{ day }}, '%a %-d %b %Y')
{%- endmacro %}

{% macro spark__shown_day(day) -%}
    date_format({{ day }}, 'E d MMM yyyy')
{%- endmacro %}


{# Days since 1970. #}
{% macro day_number(day) -%}
    cast({{ day }} - date '1970-01-01' as integer)
{%- endmacro %}
