{# Every var but the inputs, with its value. Stops at the first value that is not allowed. #}
{% macro settings() %}
    {% set ranges = {
        'memory_gb': [0, 100000],
        'earliest_year': [1900, 2100],
        'stray_days': [1, 100000],
        'max_span_years': [1, 200],
        'max_unreadable_percent': [0, 100],
        'inactive_days': [1, 100000],
        'thesis_min_speed': [0, 100000],
        'thesis_max_speed': [1, 100000],
        'horizon': [1, 2000],
        'level': [1, 99],
        'history_hours': [50, 1000000],
        'contest_days': [1, 100000],
        'similarity_percent': [0, 100],
        'max_job_labels': [1, 1000000000],
        'label_confidence': [51, 99],
        'replacement_percent': [0, 100],
        'replacement_min_rounds': [1, 1000000],
        'replacement_half_life': [1, 1000000],
        'backtest_windows': [0, 1000000],
        'completion_jobs': [0, 1000000],
        'backtest_jobs': [0, 1000000],
        'backtest_step': [1, 10000],
        'alert_stalled_hours': [1, 100000],
        'alert_deadline_percent': [0, 100],
        'alert_dependence_percent': [0, 100],
        'alert_fast_percent': [0, 100],
    } %}
    {% set choices = {
        'metrics': ['hours', 'tasks'],
        'sarimax_regressors': ['contributors', 'tokens', 'tasks'],
    } %}
    {% set options = {
        'preset': [none, 'thesis'],
        'alert_test': ['warn', 'error', 'none'],
        'quality': [true, false],
        'explore': [true, false],
        'date_order': [none, 'dmy', 'mdy', 'ymd'],
        'decimal_mark': [none, 'point', 'comma'],
    } %}
    {% set orders = {'sarima_order': [24, 2, 24], 'sarima_seasonal_order': [4, 2, 4]} %}
    {% set values = {} %}

    {% for name, (low, high) in ranges.items() %}
        {% set value = var('crowdcast_' ~ name) %}
        {% if not (value | string).isdigit() or not low <= value | int <= high %}
            {% do crowdcast.refuse_setting(name, 'a whole number from ' ~ low ~ ' to ' ~ high) %}
        {% endif %}
        {% do values.update({name: value | int}) %}
    {% endfor %}

    {% for name, allowed in choices.items() %}
        {% set value = crowdcast.list_setting(name) %}
        {% if not value or value | reject('in', allowed) | list %}
            {% do crowdcast.refuse_setting(name, 'one or more of ' ~ allowed | join(', ')) %}
        {% endif %}
        {% do values.update({name: value}) %}
    {% endfor %}

    {% for name, highest in orders.items() %}
        {% set value = var('crowdcast_' ~ name) %}
        {% set wanted = 'a list of three whole numbers, at most ' ~ highest %}
        {% if value is not sequence or value | select('integer') | list | length != 3 or value | length != 3 %}
            {% do crowdcast.refuse_setting(name, wanted) %}
        {% endif %}
        {% for term, limit in zip(value, highest) if not 0 <= term <= limit %}
            {% do crowdcast.refuse_setting(name, wanted) %}
        {% endfor %}
        {% do values.update({name: value}) %}
    {% endfor %}

    {% for name, allowed in options.items() %}
        {% if var('crowdcast_' ~ name) not in allowed + ['none'] * (name == 'preset') %}
            {% do crowdcast.refuse_setting(name, allowed | select | join(' or ')) %}
        {% endif %}
        {% do values.update({name: var('crowdcast_' ~ name)}) %}
    {% endfor %}

    {% if var('crowdcast_columns') is not mapping %}
        {% do crowdcast.refuse_setting('columns', 'a mapping such as {submitted_at: Finished}') %}
    {% endif %}
    {% set kinds = var('crowdcast_label_kinds') %}
    {% if kinds is not mapping or kinds.values() | reject('in', ['categories', 'ratings']) | list %}
        {% do crowdcast.refuse_setting('label_kinds', 'a mapping from job ids to categories or ratings') %}
    {% endif %}
    {% set as_of = crowdcast.given_as_of() %}
    {% do values.update({
        'models': crowdcast.list_setting('models'),
        'contest_models': crowdcast.contest_models(),
        'contest_cutoffs': crowdcast.contest_cutoffs() | map('string') | list,
        'label_kinds': kinds,
        'columns': var('crowdcast_columns'),
        'timezone': crowdcast.timezone(),
        'as_of': as_of.isoformat() if as_of else none,
        'holidays': crowdcast.holiday_region(),
        'workweek': crowdcast.workweek(),
        'fair_wage': crowdcast.fair_wage(),
        'completion_progress': crowdcast.completion_progress(),
        'db': var('crowdcast_db'),
    }) %}
    {{ return(values) }}
{% endmacro %}


{% macro fair_wage() %}
    {% set wage = var('crowdcast_fair_wage') %}
    {% if wage is not none and not 0 < wage | float < 1e12 %}
        {% do crowdcast.refuse_setting('fair_wage', 'a positive number, such as 15.5') %}
    {% endif %}
    {{ return(wage | float if wage is not none else none) }}
{% endmacro %}


{% macro completion_progress() %}
    {% set shares = crowdcast.list_setting('completion_progress') | map('float', -1) | list %}
    {% if not shares or not 0 <= shares | min <= shares | max < 1 %}
        {% do crowdcast.refuse_setting('completion_progress', 'a list of shares from 0 to below 1') %}
    {% endif %}
    {{ return(shares) }}
{% endmacro %}


{% macro refuse_setting(name, wanted) %}
    {% do exceptions.raise_compiler_error(
        'The var crowdcast_' ~ name ~ ' must be ' ~ wanted ~ '; it is `' ~ var('crowdcast_' ~ name) ~ '`.'
    ) %}
{% endmacro %}


{# A list, or one text with commas. #}
{% macro list_setting(name) %}
    {% set value = var('crowdcast_' ~ name) %}
    {% set items = value if value is sequence and value is not string else (value | string).split(',') %}
    {{ return(items | map('string') | map('trim') | map('lower') | unique | list) }}
{% endmacro %}


{% macro chosen_literals(name) %}
    {% set literals = [] %}
    {% for item in crowdcast.list_setting(name) %}
        {% do literals.append(crowdcast.text_literal(item)) %}
    {% endfor %}
    {{ return(literals) }}
{% endmacro %}


{# A list setting in SQL, to follow `in`. #}
{% macro chosen(name) -%}
    ({{ crowdcast.chosen_literals(name) | join(', ') }})
{%- endmacro %}
