{{ config(enabled=crowdcast.has_log()) }}

select * from {{ ref('int_crowdcast__auto_runs') }}
where purpose in ('live', 'silence', 'slowdown')
