{{ config(enabled=crowdcast.has_log(), materialized='ephemeral') }}

-- Section 4.3.4 of the thesis: the last 24 hours are the test set, and the rest is cut into
-- three folds as scikit-learn's TimeSeriesSplit does. Fold 4 stands for the test.
with folds as (

    select
        job_id,
        first_hour_at,
        complete_hours - 24 as test_hour,
        cast(floor((complete_hours - 24) / 4) as bigint) as fold_hours,
        {{ crowdcast.explode(crowdcast.sequence(1, 4)) }} as fold
    from {{ ref('int_crowdcast__series') }}

)

select
    job_id,
    case when fold < 4 then 'validation' else 'test' end as split,
    case when fold < 4 then fold_hours else 24 end as scored_hours,
    {{ crowdcast.add_hours('first_hour_at', 'test_hour - (4 - fold) * fold_hours') }} as cutoff_at
from folds
where test_hour - (4 - fold) * fold_hours >= 50
