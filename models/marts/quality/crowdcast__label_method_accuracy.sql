{{ config(alias='label_method_accuracy', enabled=crowdcast.has_labels()) }}

-- A method that learns from gold is scored on the half that its fold did not know.
with scored as (

    select
        answers.job_id,
        answers.label_method,
        kinds.kind,
        answers.label,
        gold.label as truth
    from {{ ref('int_crowdcast__method_labels') }} as answers
    inner join {{ ref('crowdcast__label_kinds') }} as kinds on answers.job_id = kinds.job_id
    inner join {{ ref('int_crowdcast__gold_folds') }} as gold
        on answers.job_id = gold.job_id and answers.item_id = gold.item_id
    where not gold.is_known and answers.fold = case
        when answers.label_method in ('auto', 'weighted_by_experts', 'bias_corrected') then gold.fold
        else 0
    end

)

select
    job_id,
    label_method,
    count(*) as n_items,
    case
        when kind in ('categories', 'free_text') then avg(cast(label = truth as integer))
    end as accuracy,
    round(avg(case
        when kind = 'ratings' then abs(try_cast(label as double) - try_cast(truth as double))
        when kind = 'vectors' then {{ crowdcast.mean_distance(
            crowdcast.label_numbers('label'), crowdcast.label_numbers('truth')
        ) }}
    end), 6) as mae
from scored
group by job_id, label_method, kind
