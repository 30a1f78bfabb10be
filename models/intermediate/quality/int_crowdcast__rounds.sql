{{ config(enabled=crowdcast.has_labels()) }}

{%- set fewest_rounds = var('crowdcast_replacement_min_rounds') | int -%}

-- Each of these steps holds whole jobs in memory, so this one waits for the one before.
-- depends_on: {{ ref('int_crowdcast__label_fits') }}

-- Ramesh et al. (2012): a round is an item with three or more contributors and one leading label.
with rounds as (

    select
        questions.job_id,
        votes.contributor_id,
        cast(tallies.is_leader as integer) as agreed,
        row_number() over (
            partition by questions.job_id order by {{ crowdcast.arrival_order('votes') }}
        ) as place_in_job
    from {{ ref('core_crowdcast__votes') }} as votes
    inner join {{ ref('int_crowdcast__tallies') }} as tallies
        on
            votes.question_id = tallies.question_id and votes.item_id = tallies.item_id
            and votes.label = tallies.label
    inner join {{ ref('core_crowdcast__questions') }} as questions
        on votes.question_id = questions.question_id
    where tallies.n_contributors >= 3 and tallies.n_leaders = 1 and questions.is_right_or_wrong

),

running as (

    select
        *,
        row_number() over career as round_number,
        avg(agreed) over career as rate
    from rounds
    window career as (partition by job_id, contributor_id order by place_in_job rows unbounded preceding)

)

-- `lowest_before` is the contributor's worst rate so far: any higher threshold has removed them by now.
select
    job_id,
    contributor_id,
    place_in_job,
    round_number,
    agreed,
    rate,
    coalesce(min(case when round_number >= {{ fewest_rounds }} then rate end) over (
        partition by job_id, contributor_id
        order by place_in_job rows between unbounded preceding and 1 preceding
    ), 1) as lowest_before
from running
