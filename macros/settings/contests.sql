{% macro has_contests() %}
    {{ return(crowdcast.on_duckdb() and var.has_var('crowdcast_challenges') and var.has_var('crowdcast_participations')) }}
{% endmacro %}


{# By default all three, or auto alone if that is all that crowdcast_models names. #}
{% macro contest_models() %}
    {% set allowed = ['auto', 'paper', 'static'] %}
    {% if not var('crowdcast_contest_models') %}
        {{ return(['auto'] if crowdcast.list_setting('models') == ['auto'] else allowed) }}
    {% elif crowdcast.list_setting('contest_models') | reject('in', allowed) | list %}
        {% do crowdcast.refuse_setting('contest_models', 'one or more of auto, paper, static') %}
    {% endif %}
    {{ return(crowdcast.list_setting('contest_models')) }}
{% endmacro %}


{# The backtest days that the user listed, as the moments at which they start. #}
{% macro contest_cutoffs() %}
    {% set moments = [] %}
    {% for day in crowdcast.list_setting('contest_cutoffs') if var('crowdcast_contest_cutoffs') %}
        {% do moments.append(crowdcast.read_moment(day | upper, 'contest_cutoffs')) %}
    {% endfor %}
    {{ return(moments) }}
{% endmacro %}


{# A status or an undated submission says what is true today, so a build that looks back ignores it. #}
{% macro is_known_today(condition) -%}
    {{ '(' ~ condition ~ ')' if crowdcast.given_as_of() in (none, run_started_at) else 'false' }}
{%- endmacro %}
