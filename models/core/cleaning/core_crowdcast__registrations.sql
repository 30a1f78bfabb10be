{{ config(enabled=crowdcast.has_contests()) }}

-- Where `won` is null for a submission, the challenge's one win is shared among those it may have
-- gone to. Dropping such rows would keep mostly unopposed winners, and calling them losses would
-- lose most wins.
select
    challenge_id,
    contributor_id,
    challenge_type,
    prize,
    submission_end_at,
    registered_at,
    submitted_at,
    is_undated_submission,
    last_dated_at,
    score,
    coalesce(won, case when bool_or(won) over challenge then false end) as won,
    case
        when won is not null then cast(won as double)
        when count(case when won then 1 end) over challenge > 0 then 0
        else 1 / count(case when won is null then 1 end) over challenge
    end as win_share
from {{ ref('core_crowdcast__participation_rows') }}
where rejection is null
window challenge as (partition by challenge_id)
