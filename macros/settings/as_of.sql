{% macro timezone() %}
    {% for zone in modules.pytz.all_timezones if zone | lower == var('crowdcast_timezone') | lower %}
        {{ return(zone) }}
    {% endfor %}
    {% do crowdcast.refuse_setting('timezone', 'a zone name such as UTC or Europe/Lisbon') %}
{% endmacro %}


{# The as-of time that the user asked for, or none. #}
{% macro given_as_of() %}
    {% set text = (var('crowdcast_as_of') or '') | string | trim | upper %}
    {% if text in ('', 'NOW') %}
        {{ return(run_started_at if text else none) }}
    {% endif %}
    {{ return(crowdcast.read_moment(text, 'as_of')) }}
{% endmacro %}


{% macro read_moment(given, setting) %}
    {% set text = modules.re.sub(' ?(UTC|Z)$', '+00:00', given) %}
    {% set pattern = '[12]\\d{3}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])'
        ~ '([ T]([01]\\d|2[0-3])(:[0-5]\\d){0,2}(\\.\\d+)?([+-][01]\\d(:?[0-5]\\d)?)?)?' %}
    {% if not modules.re.fullmatch(pattern, text) %}
        {% do crowdcast.refuse_setting(setting, 'a time such as 2024-03-15 or 2024-03-15 14:00') %}
    {% endif %}
    {% set datetime = modules.datetime.datetime %}
    {% if (datetime.fromisoformat(text[:8] ~ '01') + modules.datetime.timedelta(text[8:10] | int - 1)).day != text[8:10] | int %}
        {% do crowdcast.refuse_setting(setting, 'a day that its month has') %}
    {% endif %}
    {% set moment = datetime.fromisoformat(text) %}
    {{ return(moment if moment.tzinfo else modules.pytz.timezone(crowdcast.timezone()).localize(moment)) }}
{% endmacro %}
