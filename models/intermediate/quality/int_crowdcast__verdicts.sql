{{ config(enabled=crowdcast.has_labels()) }}

{%- set fewest = var('crowdcast_replacement_min_rounds') | int -%}
{%- set stated = var('crowdcast_replacement_percent') | int %}

with records as (

    select
        questions.job_id,
        records.*,
        bool_or(records.has_right_answers and records.n_checked > 0) over (partition by questions.job_id)
            as job_has_right_answers
    from {{ ref('int_crowdcast__records') }} as records
    inner join {{ ref('core_crowdcast__questions') }} as questions
        on records.question_id = questions.question_id

),

-- Matters of opinion count only where a job has nothing else, and then accuse nobody.
pooled as (

    select
        job_id,
        contributor_id,
        job_has_right_answers,
        nullif(round(sum(counts * n_checked), 6), 0) as n,
        round(sum(counts * n_right) / nullif(sum(counts * n_checked), 0), 9) as accuracy,
        round(sum(counts * n_usual) / nullif(sum(counts * n_checked), 0), 9) as usual_accuracy,
        count(*) over (partition by job_id) as n_contributors,
        bool_or(question_id in (
            select gold.question_id from {{ ref('int_crowdcast__gold_folds') }} as gold
        )) as has_gold
    from (
        select
            *,
            cast(has_right_answers or not job_has_right_answers as integer) as counts
        from records
    ) as weighed
    group by job_id, contributor_id, job_has_right_answers

),

-- Only a threshold that the user states is applied to the rounds.
careers as (

    select
        job_id,
        contributor_id,
        count(*) as n_rounds,
        avg(agreed) as agreement
    from {{ ref('int_crowdcast__rounds') }}
    where {{ stated }} > 0
    group by job_id, contributor_id
    having count(*) >= {{ fewest }}

),

-- Wilson's 95% interval.
bounded as (

    select
        pooled.*,
        careers.n_rounds,
        careers.agreement,
        (pooled.accuracy + 1.92 / pooled.n) / (1 + 3.84 / pooled.n) as centre,
        1.96 * sqrt(abs(pooled.accuracy * (1 - pooled.accuracy)) / pooled.n + 0.96 / pooled.n / pooled.n)
        / (1 + 3.84 / pooled.n) as margin
    from pooled
    left join careers on pooled.job_id = careers.job_id and pooled.contributor_id = careers.contributor_id

),

-- Honest people differ by ten points and more, so it takes 15 to be accused, beyond chance.
judged as (

    select
        *,
        case
            when 100 * agreement < {{ stated }} - 1e-9 then 'under_threshold'
            when agreement is not null then 'over_threshold'
            when coalesce(n, 0) < {{ fewest }} then 'few_checks'
            when n_contributors < 3 and not has_gold then 'two_people'
            when (usual_accuracy < 0.5 and not has_gold) or not job_has_right_answers then 'no_standard'
            when centre + margin < usual_accuracy - 0.15 then 'far_below'
            when accuracy < usual_accuracy - 0.15 then 'maybe_below'
            else 'in_line'
        end as finding
    from bounded

)

select
    job_id,
    contributor_id,
    {{ crowdcast.whole('coalesce(n, 0)') }} as n_checked,
    accuracy,
    round(centre - margin, 9) as accuracy_lower,
    round(centre + margin, 9) as accuracy_upper,
    usual_accuracy,
    case
        when finding in ('under_threshold', 'far_below') then 'unreliable'
        when finding in ('over_threshold', 'in_line') then 'reliable'
        else 'unclear'
    end as verdict,
    case
        when finding like '%threshold'
            then concat(
                'Sided with the majority in ', {{ crowdcast.shown('100 * agreement') }}, '% of ',
                {{ crowdcast.shown('n_rounds') }}, ' rounds; the stated threshold is {{ stated }}%.'
            )
        when finding = 'few_checks'
            then concat(
                {{ crowdcast.shown('coalesce(n, 0)') }}, ' of their answers could be checked, and a verdict',
                ' needs {{ fewest }}.'
            )
        when finding = 'two_people'
            then 'With two people and no gold, a disagreement does not show who erred.'
        when finding = 'no_standard' then 'People agree too seldom on these items to judge anyone by it.'
        else concat(
            {{ crowdcast.shown('100 * accuracy') }}, '% right on ', {{ crowdcast.shown('n') }},
            ' checked answers, where others on the same items were ',
            {{ crowdcast.shown('100 * usual_accuracy') }}, '% right',
            case when finding = 'maybe_below' then '; that may still be chance.' else '.' end
        )
    end as reason
from judged
