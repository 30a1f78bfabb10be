{{ config(enabled=crowdcast.has_labels()) }}

with given as (

    select
        job_id,
        item_id,
        coalesce(expert_id, '') as expert_id,
        label
    from {{ ref('stg_crowdcast__gold') }}
    where row_fault is null

),

-- An export's test questions give the gold for items that the gold input lacks.
combined as (

    select
        job_id,
        item_id,
        expert_id,
        label
    from given

    union distinct

    select
        rows_given.job_id,
        rows_given.item_id,
        '' as expert_id,
        rows_given.gold_label as label
    from {{ ref('core_crowdcast__label_rows') }} as rows_given
    where rows_given.rejection is null and rows_given.gold_label is not null and not exists (
        select 1 from given
        where given.job_id = rows_given.job_id and given.item_id = rows_given.item_id
    )

)

select
    combined.job_id,
    combined.item_id,
    combined.expert_id,
    kinds.kind,
    combined.label as given_label,
    case
        when
            kinds.kind != 'vectors'
            or {{ crowdcast.label_dimensions('combined.label') }} = kinds.n_dimensions
            then {{ crowdcast.label_of_kind('combined.label', 'kinds.kind') }}
    end as label
from combined
left join {{ ref('crowdcast__label_kinds') }} as kinds on combined.job_id = kinds.job_id
