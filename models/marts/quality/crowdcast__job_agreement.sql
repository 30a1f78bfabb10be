{{ config(alias='job_agreement', enabled=crowdcast.has_labels()) }}

with measured as (

    select
        question_id,
        (verdict).has_failed as has_failed,
        (verdict).agreement as agreement
    from {{ ref('int_crowdcast__label_fits') }}
    where fold = 0

)

select
    questions.job_id,
    coalesce((measured.agreement).n_items, 0) as n_items,
    round((measured.agreement).pairwise, 6) as pairwise_agreement,
    round((measured.agreement).kappa, 6) as kappa,
    round((measured.agreement).alpha, 6) as alpha,
    case
        when measured.question_id is null then 'no_votes'
        when measured.has_failed then 'fit_failed'
        when (measured.agreement).n_items = 0 then 'one_contributor_an_item'
        when (measured.agreement).alpha is null then 'one_class'
    end as reason,
    questions.question
from {{ ref('core_crowdcast__questions') }} as questions
left join measured on questions.question_id = measured.question_id
