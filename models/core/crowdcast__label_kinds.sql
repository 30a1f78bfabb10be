{{ config(alias='label_kinds', enabled=crowdcast.has_labels()) }}

with tallies as (

    select
        job_id,
        item_id,
        label,
        count(*) as n
    from {{ ref('core_crowdcast__label_rows') }}
    where rejection is null
    group by job_id, item_id, label

),

distinct_labels as (

    select
        job_id,
        label,
        sum(n) as n,
        {{ crowdcast.label_number('label') }} as number_given,
        {{ crowdcast.label_dimensions('label') }} as n_dimensions
    from tallies
    group by job_id, label

),

overall as (

    select
        job_id,
        sum(n) as n_labels,
        count(*) as n_values,
        count(number_given) = count(*) as is_numeric,
        bool_or(number_given % 1 != 0) as has_fractions,
        case
            when count(n_dimensions) = count(*) and min(n_dimensions) = max(n_dimensions)
                then nullif(min(n_dimensions), 0)
        end as n_dimensions,
        sum(n) * sum(n) - sum(n * n) as unequal_pairs,
        sum(n) * sum(n * number_given * number_given) - power(sum(n * number_given), 2) as distance
    from distinct_labels
    group by job_id

),

by_item as (

    select
        job_id,
        sum(n) * (sum(n) - 1) as all_pairs,
        sum(n) * sum(n) - sum(n * n) as unequal_pairs,
        sum(n) * sum(n * power({{ crowdcast.label_number('label') }}, 2))
        - power(sum(n * {{ crowdcast.label_number('label') }}), 2) as distance
    from tallies
    group by job_id, item_id

),

-- People who disagree on a rating still land near each other, and seldom agree exactly. Class
-- codes are either equal or as far apart as any two.
compared as (

    select
        overall.job_id,
        count(*) as n_items,
        sum(by_item.distance) / nullif(sum(by_item.unequal_pairs), 0)
        / nullif(max(overall.distance / nullif(overall.unequal_pairs, 0)), 0) as nearness,
        sum(by_item.unequal_pairs) / nullif(sum(by_item.all_pairs), 0)
        / nullif(max(overall.unequal_pairs / overall.n_labels / overall.n_labels), 0) as discord
    from overall
    inner join by_item on overall.job_id = by_item.job_id
    group by overall.job_id

),

stated as (

    select
        overall.*,
        compared.n_items,
        compared.nearness,
        compared.discord,
        case overall.job_id
            {% for job_id, kind in var('crowdcast_label_kinds').items() -%}
                when {{ crowdcast.text_literal(job_id) }} then {{ crowdcast.text_literal(kind) }}
            {% endfor -%}
            when null then ''
        end as stated_kind
    from overall
    inner join compared on overall.job_id = compared.job_id

)

select
    job_id,
    case
        when is_numeric and stated_kind = 'ratings' then 'ratings'
        when stated_kind is null and n_dimensions > 1 and n_values > 10 then 'vectors'
        when
            stated_kind is null and is_numeric and n_values > 7
            and (has_fractions or nearness < 0.5 or (nearness < 0.9 and discord > 0.7))
            then 'ratings'
        when n_values <= 50 then 'categories'
        else 'free_text'
    end as kind,
    n_items,
    cast(n_labels as bigint) as n_labels,
    n_values,
    n_dimensions
from stated
