{{ config(alias='model_fits', enabled=crowdcast.has_log()) }}

with every_run as (

    {{ crowdcast.fit_rows(ref('int_crowdcast__live_runs')) }}

)

select * from every_run
where model in {{ crowdcast.chosen('models') }} and metric in {{ crowdcast.chosen('metrics') }}
