{%- set inputs = ['tasks'] * crowdcast.has_log() + ['labels'] * var.has_var('crowdcast_labels') -%}
{{ config(enabled=inputs != []) }}

with exported as (

    {% for input in inputs -%}
        select
            platform,
            exported_job,
            task_id,
            contributor_id,
            submitted_at
        from {{ ref('stg_crowdcast__' ~ input) }}
        where platform is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

-- Files that share a task are exports of one job, whatever they are called.
links as (

    select distinct
        platform,
        exported_job as job_name,
        min(exported_job) over (partition by platform, task_id, submitted_at) as linked_to
    from exported
    where
        exported_job is not null and task_id is not null
        and platform in (
            select unnamed.platform from exported as unnamed
            where unnamed.exported_job like '2:%'
        )

),

same_jobs as (

    {{ crowdcast.followed_links('links', 'job_name') }}

),

jobs as (

    select distinct
        exported.platform,
        exported.exported_job as given_name,
        substring(coalesce((same_jobs.link).linked_to, exported.exported_job), 3) as own_name
    from exported
    left join same_jobs
        on
            exported.platform = same_jobs.platform and exported.exported_job = (same_jobs.link).name
            and exported.exported_job like '2:%'
    where exported.exported_job is not null

),

-- Zooniverse renames its anonymous volunteers in each export. Those who share a task are one.
renamings as (

    select distinct
        platform,
        contributor_id as stand_in,
        min(contributor_id) over (partition by platform, task_id, submitted_at) as linked_to
    from exported
    where contributor_id like 'crowdcast-anonymous:%' and task_id is not null

),

same_people as (

    {{ crowdcast.followed_links('renamings', 'stand_in') }}

),

people as (

    select
        exported.platform,
        exported.contributor_id,
        coalesce((same_people.link).linked_to, exported.contributor_id) as person,
        min(exported.submitted_at) as first_at,
        min(exported.task_id) as first_task_id
    from exported
    left join same_people
        on exported.platform = same_people.platform and exported.contributor_id = (same_people.link).name
    where exported.contributor_id is not null
    group by exported.platform, exported.contributor_id, (same_people.link).linked_to

),

-- People known only by an address are numbered by first appearance.
anonymous as (

    select
        platform,
        person,
        row_number() over (
            order by {{ crowdcast.nulls_last(['min(first_at)', 'min(first_task_id)', 'platform']) }}
        ) as person_number
    from people
    where person like 'crowdcast-anonymous:%'
    group by platform, person

),

contributors as (

    select
        people.platform,
        people.contributor_id as given_name,
        coalesce('anonymous-' || anonymous.person_number, people.contributor_id) as own_name
    from people
    left join anonymous on people.platform = anonymous.platform and people.person = anonymous.person

),

named as (

    select
        *,
        true as is_job
    from jobs

    union all

    select
        *,
        false as is_job
    from contributors

)

-- A name that two platforms use gets the platform's in front.
select
    is_job,
    platform,
    given_name,
    case
        when min(platform) over namesakes = max(platform) over namesakes then own_name
        else platform || ':' || own_name
    end as settled_name
from named
window namesakes as (partition by is_job, own_name)
