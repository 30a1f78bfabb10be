{{ config(alias='rejected_contest_rows', enabled=crowdcast.has_contests()) }}

select
    'challenges' as input_name,
    coalesce(rejection, 'used_without_a_value') as reason,
    challenge_id,
    cast(null as varchar) as contributor_id,
    unread_values
from {{ ref('core_crowdcast__challenges') }}
where coalesce(rejection, unread_values) is not null

union all

select
    'participations' as input_name,
    coalesce(rejection, 'used_without_a_value') as reason,
    challenge_id,
    contributor_id,
    unread_values
from {{ ref('core_crowdcast__participation_rows') }}
where coalesce(rejection, unread_values) is not null
