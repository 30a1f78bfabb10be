{# The chance that a positive row scores above a negative one, for each group. Ties count half. #}
{% macro auc(relation, score, is_positive, group_by=[]) %}
    {%- set partition = 'partition by ' ~ group_by | join(', ') if group_by else '' -%}
    select
        {% for column in group_by %}{{ column }}, {% endfor %}
        (avg(case when is_positive then mid_rank end) - (count(case when is_positive then 1 end) + 1) / 2)
        / nullif(count(case when not is_positive then 1 end), 0) as auc
    from (
        select
            {% for column in group_by %}{{ column }}, {% endfor %}
            {{ is_positive }} as is_positive,
            (rank() over ranking + count(*) over ranking) / 2 as mid_rank
        from {{ relation }}
        where {{ score }} is not null and ({{ is_positive }}) is not null
        window ranking as ({{ partition }} order by {{ score }})
    ) as ranked
    {% if group_by %}group by {{ group_by | join(', ') }}{% endif %}
{% endmacro %}
