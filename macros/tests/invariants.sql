{# Every condition is true, and not null, on every row. #}
{% test crowdcast_always(model, conditions) %}
    select *
    from {{ model }}
    where not coalesce(({{ conditions | join(') and (') }}), false)
{% endtest %}
