{{ config(alias='task_recommendations', enabled=crowdcast.has_contests()) }}

with chances as (

    select
        chances.*,
        features.is_registered,
        features.n_similar,
        features.n_similar_submitted,
        features.n_type_submitted,
        features.n_submissions,
        features.days_left
    from {{ ref('int_crowdcast__live_chances') }} as chances
    inner join {{ ref('int_crowdcast__contest_features') }} as features
        on chances.sample_id = features.sample_id

),

-- The paper's rule drops every challenge with both chances under a third, which leaves most people
-- with none. Those follow the ones that it keeps, in order of the chance of submitting.
ranked as (

    select
        *,
        {{ crowdcast.by_the_papers_rule() }} is not null as meets_papers_rule,
        row_number() over (
            partition by contributor_id, is_registered
            order by {{ crowdcast.by_the_papers_rule() }} desc nulls last, p_quitter asc, challenge_id asc
        ) as place
    from chances

)

select
    contributor_id,
    row_number() over (partition by contributor_id order by is_registered desc, place asc) as rank,
    challenge_id,
    is_registered,
    meets_papers_rule,
    p_winner,
    p_submitter,
    p_quitter,
    concat(
        {{ crowdcast.shown('100 * (1 - p_quitter)') }}, '% chance to submit and ',
        {{ crowdcast.shown('100 * p_winner') }}, '% to win. Earlier submissions: ',
        n_similar_submitted, ' to similar challenges, ', n_type_submitted, ' of this type. It has ',
        {{ crowdcast.shown('days_left', 1) }}, ' days left and ', n_submissions, ' submitted so far.'
    ) as reason
from ranked
where place <= 3
