{{ config(alias='item_labels_by_method', enabled=crowdcast.has_labels()) }}

select
    job_id,
    item_id,
    label_method,
    label
from {{ ref('int_crowdcast__method_labels') }}
where fold = 0
