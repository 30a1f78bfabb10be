{{ config(enabled=crowdcast.has_log()) }}

select * from {{ ref('int_crowdcast__series_runs') }}
where purpose = 'live'
