{{ config(alias='job_agreement', enabled=crowdcast.has_labels()) }}

with tallies as (

    select
        job_id,
        item_id,
        label,
        weight / {{ crowdcast.whole_vote() }} as n,
        {{ crowdcast.label_number('label') }} as rating
    from {{ ref('int_crowdcast__tallies') }}
    where n_contributors > 1

),

by_item as (

    select
        job_id,
        sum(n) as n,
        (sum(n) * sum(n) - sum(n * n)) / (sum(n) - 1) as unequal,
        (sum(n) * sum(n * rating * rating) - power(sum(n * rating), 2)) / (sum(n) - 1) as distance
    from tallies
    group by job_id, item_id

),

observed as (

    select
        job_id,
        count(*) as n_items,
        1 - avg(unequal / n) as pairwise,
        sum(unequal) as unequal,
        sum(distance) as distance
    from by_item
    group by job_id

),

by_label as (

    select
        job_id,
        rating,
        sum(n) as n
    from tallies
    group by job_id, label, rating

),

by_chance as (

    select
        job_id,
        count(*) as n_values,
        sum(n * n) / power(sum(n), 2) as pairwise,
        (sum(n) * sum(n) - sum(n * n)) / (sum(n) - 1) as unequal,
        (sum(n) * sum(n * rating * rating) - power(sum(n * rating), 2)) / (sum(n) - 1) as distance
    from by_label
    group by job_id

)

select
    kinds.job_id,
    coalesce(observed.n_items, 0) as n_items,
    round(greatest(observed.pairwise, 0 * observed.pairwise), 6) as pairwise_agreement,
    case
        when by_chance.n_values > 1 and kinds.kind in ('categories', 'free_text')
            then round((observed.pairwise - by_chance.pairwise) / (1 - by_chance.pairwise), 6)
    end as kappa,
    round(case
        when by_chance.n_values = 1 or kinds.kind = 'vectors' then null
        when kinds.kind = 'ratings' then 1 - observed.distance / by_chance.distance
        else 1 - observed.unequal / by_chance.unequal
    end, 6) as alpha,
    case
        when observed.job_id is null then 'one_contributor_an_item'
        when by_chance.n_values = 1 then 'one_class'
        when kinds.kind = 'vectors' then 'vectors'
    end as reason
from {{ ref('crowdcast__label_kinds') }} as kinds
left join observed on kinds.job_id = observed.job_id
left join by_chance on kinds.job_id = by_chance.job_id
