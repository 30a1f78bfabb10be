{{ config(materialized='table') }}

select
    store,
    date '2024-01-01' + cast(number as integer) as sold_on,
    100 + 10 * (number % 7) + sin(number * number)
    + case when store = 'broken' and number = 69 then 50 else 0 end as amount
from range(70) as numbers (number), (values ('sound'), ('broken')) as stores (store)
