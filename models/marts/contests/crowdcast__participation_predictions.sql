{{ config(alias='participation_predictions', enabled=crowdcast.has_contests()) }}

select
    chances.challenge_id,
    chances.contributor_id,
    chances.cutoff_at - interval 1 microsecond as cutoff_at,
    chances.p_winner,
    chances.p_submitter,
    chances.p_quitter,
    chances.status
from {{ ref('int_crowdcast__live_chances') }} as chances
inner join {{ ref('int_crowdcast__contest_samples') }} as samples
    on chances.sample_id = samples.sample_id
where samples.is_registered
