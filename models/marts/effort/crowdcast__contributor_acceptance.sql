{{ config(alias='contributor_acceptance', enabled=crowdcast.has_log()) }}

select
    job_id,
    contributor_id,
    cast(sum(tasks) as bigint) as n_tasks,
    cast(sum(accepted) as bigint) as n_accepted,
    cast(sum(rejected) as bigint) as n_rejected,
    sum(accepted) * 1e0 / sum(accepted + rejected) as acceptance_rate
from {{ ref('core_crowdcast__contributor_job_hours') }}
group by job_id, contributor_id
having sum(accepted + rejected) > 0
