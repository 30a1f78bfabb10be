{{ config(enabled=crowdcast.has_labels()) }}

-- Each of these steps holds whole jobs in memory, so this one waits for the one before.
-- depends_on: {{ ref('int_crowdcast__dawid_skene_fits') }}

{% call crowdcast.in_label_batches() %}
with jobs as (

    select
        job_id,
        {{ crowdcast.label_list() }} as labels
    from {{ ref('int_crowdcast__votes') }}
    where job_id in (select batch.job_id from batch)
    group by job_id

),

gold as (

    select
        job_id,
        fold,
        array_agg({{ crowdcast.struct_of({'item_id': 'item_id', 'label': 'label'}) }})
        filter (where is_known) as gold
    from {{ ref('int_crowdcast__gold_folds') }}
    group by job_id, fold

),

fits as (

    select
        {{ crowdcast.spread() }}
        jobs.job_id,
        coalesce(gold.fold, 0) as fold,
        jobs.labels,
        gold.gold,
        case when kinds.kind in ('ratings', 'vectors') then 'numeric' else 'auto' end as label_method
    from jobs
    inner join {{ ref('crowdcast__label_kinds') }} as kinds on jobs.job_id = kinds.job_id
    left join gold on jobs.job_id = gold.job_id

)

select
    job_id,
    fold,
    crowdcast_infer_labels(labels, gold, label_method) as verdict
from fits
{% endcall %}
