{{ config(
    enabled=crowdcast.has_log() and var('crowdcast_alert_test') != 'none',
    severity='error' if var('crowdcast_alert_test') == 'error' else 'warn',
    tags='alerts'
) }}

select
    job_id,
    alert,
    message
from {{ ref('crowdcast__job_alerts') }}
