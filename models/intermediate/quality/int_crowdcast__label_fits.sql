{{ config(enabled=crowdcast.has_labels()) }}

with jobs as (

    select
        job_id,
        list({{ crowdcast.struct_of({
            'item_id': 'item_id', 'contributor_id': 'contributor_id', 'label': 'label'
        }) }}) as labels
    from {{ ref('int_crowdcast__votes') }}
    group by job_id

),

gold as (

    select
        job_id,
        fold,
        list({{ crowdcast.struct_of({'item_id': 'item_id', 'label': 'label'}) }})
        filter (where is_known) as gold
    from {{ ref('int_crowdcast__gold_folds') }}
    group by job_id, fold

),

runs as (

    select
        kinds.job_id,
        coalesce(gold.fold, 0) as fold,
        gold.gold,
        kinds.kind,
        {{ crowdcast.explode(
            "case when kinds.kind = 'categories' then " ~ crowdcast.list_of(["'auto'", "'dawid_skene'"])
            ~ " else " ~ crowdcast.list_of(["'auto'"]) ~ " end"
        ) }} as label_method
    from {{ ref('crowdcast__label_kinds') }} as kinds
    left join gold on kinds.job_id = gold.job_id

)

-- Dawid-Skene stands as the baseline that it is, so it is given no gold.
select
    runs.job_id,
    runs.fold,
    runs.label_method,
    crowdcast_infer_labels(
        jobs.labels,
        case when runs.label_method = 'auto' then runs.gold end,
        case when runs.kind in ('ratings', 'vectors') then 'numeric' else runs.label_method end
    ) as verdict
from runs
inner join jobs on runs.job_id = jobs.job_id
where runs.fold = 0 or runs.label_method = 'auto'
