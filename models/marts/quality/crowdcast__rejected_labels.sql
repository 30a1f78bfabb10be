{{ config(alias='rejected_labels', enabled=crowdcast.has_labels()) }}

select
    'labels' as input_name,
    rejection as reason,
    job_id,
    item_id,
    contributor_id,
    label
from {{ ref('core_crowdcast__label_rows') }}
where rejection is not null

union all

select
    'gold' as input_name,
    case
        when job_id is null then 'missing_job_id'
        when item_id is null then 'missing_item_id'
        when given_label is null then 'missing_label'
        when kind is null then 'job_has_no_labels'
        else 'not_of_the_jobs_kind'
    end as reason,
    job_id,
    item_id,
    nullif(expert_id, '') as contributor_id,
    given_label as label
from {{ ref('int_crowdcast__expert_labels') }}
where label is null or kind is null or item_id is null

union all

select
    'gold' as input_name,
    'malformed_row' as reason,
    job_id,
    item_id,
    expert_id as contributor_id,
    label
from {{ ref('stg_crowdcast__gold') }}
where row_fault is not null

union all

select distinct
    'labels' as input_name,
    'fit_failed' as reason,
    job_id,
    null as item_id,
    null as contributor_id,
    null as label
from (
    {% for fits in ['int_crowdcast__label_fits', 'int_crowdcast__dawid_skene_fits'] -%}
        select job_id from {{ ref(fits) }}
        where (verdict).has_failed
        {{ 'union all' if not loop.last }}
    {% endfor -%}
) as failures
