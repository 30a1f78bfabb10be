{{ config(enabled=crowdcast.has_contests()) }}

with challenges as (

    select
        *,
        count(*) over (order by registration_start_at) as n_so_far
    from {{ ref('core_crowdcast__challenges') }}
    where rejection is null

),

words as (

    select
        challenge_id,
        registration_start_at,
        n_so_far,
        unnest(regexp_extract_all(lower(concat_ws(' ', title, description)), '[\p{L}\p{N}]{2,}')) as term
    from challenges

),

-- TF-IDF, with document counts as they stood when the challenge opened. A word in nearly every
-- challenge gets next to no weight, which does the work of a stop list in any language.
weighted as (

    select
        challenge_id,
        term,
        count(*) * ln((n_so_far + 1) / count(*) over (partition by term order by registration_start_at))
            as weight
    from words
    group by challenge_id, registration_start_at, n_so_far, term

)

select
    challenge_id,
    term,
    weight / sqrt(sum(weight * weight) over (partition by challenge_id)) as weight
from weighted
