{# The paper's static and dynamic features, and those that auto adds. #}
{% macro contest_feature_names(model) %}
    {% set static = ['prize', 'duration_days', 'submission_rate'] %}
    {% set dynamic = [
        'effort_concentration', 'submission_quality', 'n_similar', 'n_open', 'n_registered_lately',
        'n_submitted_lately', 'n_won_lately', 'average_prize_lately', 'rivals_submission_rate',
        'rivals_open', 'rivals_registered_lately', 'rivals_submitted_lately', 'rivals_won_lately',
        'rivals_average_prize',
    ] %}
    {% set ours = [
        'days_left', 'days_open', 'days_registered', 'days_before_registering', 'n_registrants',
        'n_registrants_before', 'n_submissions', 'days_since_first_submission',
        'days_since_last_submission', 'n_ended', 'days_since_own_submission',
        'days_since_own_registration', 'n_submitted_this_week', 'n_registered_this_week',
        'n_open_submitted', 'usual_days_to_submit', 'type_submission_rate', 'n_type_submitted',
        'n_similar_submitted', 'rank_among_registrants', 'registrants_total_rate',
    ] %}
    {{ return({'static': static, 'paper': static + dynamic, 'auto': static + dynamic + ours}[model]) }}
{% endmacro %}


{% macro days_between(start, end) -%}
    ({{ crowdcast.hours_between(start, end) }} / 24)
{%- endmacro %}


{#
    Every sample with its features, where "lately" is the last `days` days. All of them come from
    registrations and submissions before the sample's cutoff, and from outcomes of challenges that
    had ended by then.
#}
{% macro contest_features(days) %}
    {%- set has_ended = 'past.submission_end_at < cutoff_at' -%}
    {%- set has_submitted = 'past.submitted_at < cutoff_at' -%}
    {%- set since_registering = crowdcast.days_between('past.registered_at', 'cutoff_at') -%}
    {%- set since_submitting = crowdcast.days_between('past.submitted_at', 'cutoff_at') -%}

    with samples as (select * from {{ ref('int_crowdcast__contest_samples') }}),

    registrations as (select * from {{ ref('core_crowdcast__registrations') }}),

    {#- Everyone in a challenge by that day, those who have submitted included: they are the rivals. #}
    fields as (
        select
            days.challenge_id, days.cutoff_at, past.contributor_id, past.registered_at,
            case when {{ has_submitted }} then past.submitted_at end as submitted_at
        from (select distinct challenge_id, cutoff_at from samples) as days
        inner join registrations as past on days.challenge_id = past.challenge_id and past.registered_at < days.cutoff_at
    ),

    records as (
        select
            people.contributor_id,
            cutoff_at,
            count(case when {{ has_ended }} then 1 end) as n_ended,
            count(case when {{ has_ended }} then past.submitted_at end)
                / nullif(count(case when {{ has_ended }} then 1 end), 0) as submission_rate,
            count(case when {{ has_submitted }} then 1 end) as n_submitted,
            count(case when not {{ has_ended }} and not coalesce({{ has_submitted }}, false) then 1 end) as n_open,
            count(case when not {{ has_ended }} and {{ has_submitted }} then 1 end) as n_open_submitted,
            count(case when {{ since_registering }} <= {{ days }} then 1 end) as n_registered_lately,
            count(case when {{ has_submitted }} and {{ since_submitting }} <= {{ days }} then 1 end) as n_submitted_lately,
            round(coalesce(sum(case
                when {{ has_ended }} and {{ crowdcast.days_between('past.submission_end_at', 'cutoff_at') }} <= {{ days }}
                    then past.win_share
            end), 0), 6) as n_won_lately,
            round(avg(case when {{ since_registering }} <= {{ days }} then past.prize end), 4) as average_prize_lately,
            count(case when {{ since_registering }} <= 7 then 1 end) as n_registered_this_week,
            count(case when {{ has_submitted }} and {{ since_submitting }} <= 7 then 1 end) as n_submitted_this_week,
            min(case when {{ has_submitted }} then {{ since_submitting }} end) as days_since_own_submission,
            min({{ since_registering }}) as days_since_own_registration,
            round(avg(case
                when {{ has_submitted }} then {{ crowdcast.days_between('past.registered_at', 'past.submitted_at') }}
            end), 6) as usual_days_to_submit
        from (
            select contributor_id, cutoff_at from fields union distinct select contributor_id, cutoff_at from samples
        ) as people
        inner join registrations as past on people.contributor_id = past.contributor_id and past.registered_at < cutoff_at
        group by people.contributor_id, cutoff_at
    ),

    type_records as (
        select
            people.contributor_id,
            people.challenge_type,
            cutoff_at,
            count(case when {{ has_ended }} then past.submitted_at end)
                / nullif(count(case when {{ has_ended }} then 1 end), 0) as type_submission_rate,
            count(case when {{ has_submitted }} then 1 end) as n_type_submitted
        from (select distinct contributor_id, challenge_type, cutoff_at from samples) as people
        inner join registrations as past
            on people.contributor_id = past.contributor_id
                and people.challenge_type = past.challenge_type and past.registered_at < cutoff_at
        group by people.contributor_id, people.challenge_type, cutoff_at
    ),

    similar_records as (
        select
            samples.sample_id,
            count(case when {{ has_ended }} then 1 end) as n_similar,
            count(case when {{ has_ended }} then past.submitted_at end)
                / nullif(count(case when {{ has_ended }} then 1 end), 0) as effort_concentration,
            count(case when {{ has_submitted }} then 1 end) as n_similar_submitted,
            round(avg(case when {{ has_ended }} then past.score end), 6) as submission_quality
        from samples
        inner join {{ ref('int_crowdcast__similar_challenges') }} as pairs on samples.challenge_id = pairs.challenge_id
        inner join registrations as past
            on pairs.earlier_challenge_id = past.challenge_id
                and samples.contributor_id = past.contributor_id and past.registered_at < cutoff_at
        group by samples.sample_id
    ),

    standings as (
        select
            fields.challenge_id, fields.registered_at, fields.submitted_at, records.*,
            row_number() over (
                partition by fields.challenge_id, fields.cutoff_at
                order by records.n_submitted_lately desc, records.submission_rate desc nulls last, fields.contributor_id
            ) as standing,
            rank() over (partition by fields.challenge_id, fields.cutoff_at order by fields.registered_at) - 1
                as n_registrants_before
        from fields
        inner join records on fields.contributor_id = records.contributor_id and fields.cutoff_at = records.cutoff_at
    ),

    challenge_days as (
        select
            challenge_id,
            cutoff_at,
            count(*) as n_registrants,
            count(submitted_at) as n_submissions,
            max({{ crowdcast.days_between('submitted_at', 'cutoff_at') }}) as days_since_first_submission,
            min({{ crowdcast.days_between('submitted_at', 'cutoff_at') }}) as days_since_last_submission,
            round(sum(submission_rate), 6) as registrants_total_rate
        from standings
        group by challenge_id, cutoff_at
    ),

    {#- The top five others: the sixth steps in for someone who is among the five. #}
    rivals as (
        select
            samples.sample_id,
            round(avg(coalesce(rival.submission_rate, 0)), 6) as rivals_submission_rate,
            avg(rival.n_open) as rivals_open,
            avg(rival.n_registered_lately) as rivals_registered_lately,
            avg(rival.n_submitted_lately) as rivals_submitted_lately,
            round(avg(rival.n_won_lately), 6) as rivals_won_lately,
            round(avg(rival.average_prize_lately), 4) as rivals_average_prize
        from samples
        left join standings as own
            on samples.challenge_id = own.challenge_id and samples.cutoff_at = own.cutoff_at
                and samples.contributor_id = own.contributor_id
        inner join (select * from standings where standing <= 6) as rival
            on samples.challenge_id = rival.challenge_id and samples.cutoff_at = rival.cutoff_at
        where rival.contributor_id != samples.contributor_id and (rival.standing <= 5 or own.standing <= 5)
        group by samples.sample_id
    )

    select
        samples.*,
        {{ crowdcast.days_between('samples.registration_start_at', 'samples.submission_end_at') }} as duration_days,
        {{ crowdcast.days_between('samples.cutoff_at', 'samples.submission_end_at') }} as days_left,
        {{ crowdcast.days_between('samples.registration_start_at', 'samples.cutoff_at') }} as days_open,
        {{ crowdcast.days_between('samples.registered_at', 'samples.cutoff_at') }} as days_registered,
        {{ crowdcast.days_between('samples.registration_start_at', 'samples.registered_at') }} as days_before_registering,
        records.* exclude (contributor_id, cutoff_at),
        type_records.type_submission_rate,
        coalesce(type_records.n_type_submitted, 0) as n_type_submitted,
        similar_records.effort_concentration,
        coalesce(similar_records.submission_quality, 0) as submission_quality,
        coalesce(similar_records.n_similar, 0) as n_similar,
        coalesce(similar_records.n_similar_submitted, 0) as n_similar_submitted,
        rivals.* exclude (sample_id),
        coalesce(challenge_days.n_registrants, 0) as n_registrants,
        coalesce(challenge_days.n_submissions, 0) as n_submissions,
        challenge_days.days_since_first_submission,
        challenge_days.days_since_last_submission,
        challenge_days.registrants_total_rate,
        own.standing as rank_among_registrants,
        coalesce(own.n_registrants_before, challenge_days.n_registrants, 0) as n_registrants_before
    from samples
    inner join records on samples.contributor_id = records.contributor_id and samples.cutoff_at = records.cutoff_at
    left join type_records
        on samples.contributor_id = type_records.contributor_id and samples.cutoff_at = type_records.cutoff_at
            and samples.challenge_type = type_records.challenge_type
    left join similar_records on samples.sample_id = similar_records.sample_id
    left join rivals on samples.sample_id = rivals.sample_id
    left join challenge_days
        on samples.challenge_id = challenge_days.challenge_id and samples.cutoff_at = challenge_days.cutoff_at
    left join standings as own
        on samples.challenge_id = own.challenge_id and samples.cutoff_at = own.cutoff_at
            and samples.contributor_id = own.contributor_id
{% endmacro %}
