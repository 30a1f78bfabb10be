{{ config(alias='rejected_contest_rows', enabled=crowdcast.has_contests()) }}

select
    'challenges' as input_name,
    rejection as reason,
    challenge_id,
    cast(null as varchar) as contributor_id
from {{ ref('int_crowdcast__challenges') }}
where rejection is not null

union all

select
    'participations' as input_name,
    rejection as reason,
    challenge_id,
    contributor_id
from {{ ref('int_crowdcast__participation_rows') }}
where rejection is not null
