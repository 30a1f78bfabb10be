{{ config(alias='replacement_replay', enabled=crowdcast.has_labels()) }}

with rounds as (

    select * from {{ ref('int_crowdcast__rounds') }}

),

thresholds as (

    select {{ crowdcast.explode(crowdcast.sequence(6, 18)) }} as twentieths

),

totals as (

    select
        job_id,
        count(*) as n_rounds,
        avg(agreed) as rate
    from rounds
    group by job_id

),

-- Thresholds are twentieths, so rounds within one twentieth share their fate.
grouped_rounds as (

    select
        rounds.job_id,
        floor(20 * rounds.lowest_before + 1e-9) as lowest,
        cast(ceil(10 * rounds.place_in_job / totals.n_rounds) as bigint) as tenth,
        count(*) as n_rounds,
        sum(rounds.agreed) as n_agreed
    from rounds
    inner join totals on rounds.job_id = totals.job_id
    group by
        rounds.job_id,
        floor(20 * rounds.lowest_before + 1e-9),
        cast(ceil(10 * rounds.place_in_job / totals.n_rounds) as bigint)

),

tenths as (

    select
        grouped_rounds.job_id,
        thresholds.twentieths,
        grouped_rounds.tenth,
        coalesce(
            sum(grouped_rounds.n_rounds)
            filter (where grouped_rounds.lowest >= thresholds.twentieths), 0
        ) as n_kept,
        sum(grouped_rounds.n_agreed)
        filter (where grouped_rounds.lowest >= thresholds.twentieths) as n_agreed
    from grouped_rounds
    cross join thresholds
    group by grouped_rounds.job_id, thresholds.twentieths, grouped_rounds.tenth

),

pools as (

    select
        job_id,
        twentieths,
        sum(n_kept) as n_kept,
        sum(n_agreed) / sum(n_kept) as pool_accuracy,
        {{ crowdcast.ordered_list('n_agreed / n_kept', 'tenth') }} as pool_accuracy_by_tenth
    from tenths
    group by job_id, twentieths

),

careers as (

    select
        job_id,
        avg(agreed) as rate,
        min(case
            when round_number >= {{ var('crowdcast_replacement_min_rounds') | int }}
                then floor(20 * rate + 1e-9)
        end) as lowest
    from rounds
    group by job_id, contributor_id

),

-- A good contributor ends within ten points of the job's rate, or above it.
replaced as (

    select
        careers.job_id,
        thresholds.twentieths,
        count(careers.lowest) as n_judged,
        count(case when careers.lowest < thresholds.twentieths then 1 end) as n_replaced,
        count(case
            when careers.lowest < thresholds.twentieths and careers.rate >= totals.rate - 0.1 then 1
        end) as n_good_replaced,
        thresholds.twentieths / 20 <= max(totals.rate) - 0.15 as is_well_below_usual
    from careers
    inner join totals on careers.job_id = totals.job_id
    cross join thresholds
    group by careers.job_id, thresholds.twentieths

)

select
    pools.job_id,
    pools.twentieths / 20 as threshold,
    replaced.n_replaced,
    replaced.n_good_replaced,
    cast(totals.n_rounds - pools.n_kept as bigint) as labels_lost,
    totals.rate as accuracy_without_replacement,
    pools.pool_accuracy,
    pools.pool_accuracy_by_tenth,
    coalesce(pools.twentieths = max(case
        when replaced.is_well_below_usual and replaced.n_good_replaced <= 0.02 * replaced.n_judged
            then pools.twentieths
    end) over (partition by pools.job_id), false) as is_recommended
from pools
inner join totals on pools.job_id = totals.job_id
inner join replaced on pools.job_id = replaced.job_id and pools.twentieths = replaced.twentieths
