{% macro holiday_region() %}
    {% set region = var('crowdcast_holidays') %}
    {# YAML reads Norway's code, NO, as false. #}
    {{ return('NO' if region is false else (region or '') | string | trim | upper or none) }}
{% endmacro %}


{# The weekdays that the user says are worked, where 0 is Monday. None are stated by default. #}
{% macro workweek() %}
    {% set names = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] %}
    {% set short_names = names | map('truncate', 3, true, '', 0) | list %}
    {% set weekdays = [] %}
    {% for day in crowdcast.list_setting('workweek') if var('crowdcast_workweek') %}
        {% if day not in names + short_names %}
            {% do crowdcast.refuse_setting('workweek', 'a list of days such as [mon, tue, wed, thu, fri]') %}
        {% endif %}
        {% do weekdays.append(short_names.index(day[:3])) %}
    {% endfor %}
    {{ return(weekdays | unique | sort) }}
{% endmacro %}
