{{ config(materialized='ephemeral') }}

select batch, finished from {{ ref('consumer', 'raw_tasks') }}
