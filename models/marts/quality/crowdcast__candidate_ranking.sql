{{ config(alias='candidate_ranking', enabled=crowdcast.has_labels()) }}

with fitted as (

    select
        question_id,
        {{ crowdcast.explode('(ranking).candidates') }} as candidate
    from {{ ref('int_crowdcast__rankings') }}

),

appearances as (

    {% for side in ['left', 'right'] -%}
        select
            question_id,
            {{ side }}_id as candidate_id,
            weight,
            case label when '{{ side }}' then 2 when 'tie' then 1 else 0 end as half_wins
        from {{ ref('core_crowdcast__votes') }}
        where left_id is not null
        {{ 'union all' if loop.first }}
    {% endfor %}

),

counted as (

    select
        question_id,
        candidate_id,
        count(*) as n_comparisons,
        sum(weight * half_wins) / sum(2 * weight) as win_rate
    from appearances
    group by question_id, candidate_id

)

select
    questions.job_id,
    questions.question,
    counted.candidate_id,
    rank() over (
        partition by fitted.question_id order by round(ln((fitted.candidate).score), 7) desc
    ) as rank,
    (fitted.candidate).score as score,
    (fitted.candidate).score_lower as score_lower,
    (fitted.candidate).score_upper as score_upper,
    (fitted.candidate).unweighted_score as unweighted_score,
    counted.win_rate,
    counted.n_comparisons
from fitted
inner join {{ ref('core_crowdcast__questions') }} as questions on fitted.question_id = questions.question_id
inner join counted
    on fitted.question_id = counted.question_id and (fitted.candidate).candidate_id = counted.candidate_id
