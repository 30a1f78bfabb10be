{{ config(alias='recommendation_accuracy', enabled=crowdcast.has_contests(), tags='backtest') }}

with ranked as (

    select
        *,
        {{ crowdcast.by_the_papers_rule() }} is not null
        and row_number() over (
            partition by model, cutoff_at, contributor_id
            order by {{ crowdcast.by_the_papers_rule() }} desc nulls last, challenge_id asc
        ) <= 3 as is_recommended
    from {{ ref('crowdcast__participation_backtests') }}

)

select
    model,
    count(*) as n_registrations,
    count(case when is_recommended then 1 end) as n_recommended,
    avg(cast(not submitted as integer)) as base_quit_rate,
    avg(case when is_recommended then cast(not submitted as integer) end) as top_three_quit_rate
from ranked
where submitted is not null
group by model
