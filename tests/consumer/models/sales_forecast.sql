{{ config(materialized='table') }}

{{ crowdcast.forecast(ref('sales'), 'sold_on', 'amount', group_by=['store'], horizon=3) }}
