{# The share of tasks that get rejected. A handful of reviews, or a wholly rejected job, cannot make it 1. #}
{% macro rejection_rate(n_rejected, n_judged) -%}
    coalesce({{ n_rejected }} / greatest({{ n_judged }}, {{ n_rejected }} / 0.95e0, 20), 0)
{%- endmacro %}

{# Tasks to do beyond those left: some of those, of those that await review, and of their redoing will be rejected. #}
{% macro rework(tasks_left, n_waiting, rate) -%}
    case
        when {{ tasks_left }} > 0
            then {{ crowdcast.whole('(' ~ tasks_left ~ ' + ' ~ n_waiting ~ ') * (' ~ rate ~ ') / (1 - (' ~ rate ~ '))') }}
        when {{ tasks_left }} is not null then 0
    end
{%- endmacro %}
