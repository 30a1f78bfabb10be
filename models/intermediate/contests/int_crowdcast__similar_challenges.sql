{{ config(enabled=crowdcast.has_contests()) }}

{%- set needed = 7 * var('crowdcast_similarity_percent') | int / 100 -%}

-- The paper's table 5, with equal weights. The largest prize and the span of dates are those
-- known when the later challenge opened.
with challenges as (

    select
        *,
        greatest(max(least(prize, 5000)) over (order by registration_start_at), 1) as prize_scale,
        greatest(
            {{ crowdcast.days_between('min(registration_start_at) over ()', 'registration_start_at') }}, 30
        ) as day_scale
    from {{ ref('core_crowdcast__challenges') }}
    where rejection is null

),

-- Features look only at a contributor's own past, so only challenges that share one are compared.
candidates as (

    select distinct
        asked.challenge_id,
        past.challenge_id as earlier_challenge_id
    from (
        select distinct
            samples.challenge_id,
            samples.contributor_id
        from {{ ref('int_crowdcast__contest_samples') }} as samples
    ) as asked
    inner join {{ ref('core_crowdcast__registrations') }} as past
        on asked.contributor_id = past.contributor_id

),

without_text as (

    select
        candidates.*,
        greatest(1 - abs(later.prize - earlier.prize) / later.prize_scale, 0)
        {% for column in ['registration_start_at', 'submission_end_at'] -%}
            + greatest(
                1 - abs({{ crowdcast.days_between('earlier.' ~ column, 'later.' ~ column) }})
                / later.day_scale,
                0
            )
        {% endfor -%}
        + cast(later.challenge_type = earlier.challenge_type as integer)
        + cast(later.platforms = earlier.platforms as integer)
        + case
            when later.technologies = earlier.technologies then 1
            else
                len(list_intersect(later.technologies, earlier.technologies))
                / greatest(len(later.technologies), len(earlier.technologies))
        end as score
    from candidates
    inner join challenges as later on candidates.challenge_id = later.challenge_id
    inner join challenges as earlier on candidates.earlier_challenge_id = earlier.challenge_id
    where earlier.registration_start_at < later.registration_start_at

),

-- Text adds at most 1, so it is compared only where it can decide.
cosines as (

    select
        without_text.challenge_id,
        without_text.earlier_challenge_id,
        sum(later.weight * earlier.weight) as cosine
    from without_text
    inner join {{ ref('int_crowdcast__challenge_terms') }} as later
        on without_text.challenge_id = later.challenge_id
    inner join {{ ref('int_crowdcast__challenge_terms') }} as earlier
        on without_text.earlier_challenge_id = earlier.challenge_id and later.term = earlier.term
    where without_text.score between {{ needed }} - 1 and {{ needed }}
    group by without_text.challenge_id, without_text.earlier_challenge_id

)

select
    without_text.challenge_id,
    without_text.earlier_challenge_id
from without_text
left join cosines
    on
        without_text.challenge_id = cosines.challenge_id
        and without_text.earlier_challenge_id = cosines.earlier_challenge_id
where round(without_text.score + coalesce(cosines.cosine, 0), 9) >= {{ needed }}
