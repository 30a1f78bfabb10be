{# The rows that are not used, with their reasons, under the chosen preset. #}
{% macro rejections() -%}
    {{ ref('core_crowdcast__thesis_rejections' if crowdcast.is_thesis() else 'core_crowdcast__rejections') }}
{%- endmacro %}


{% macro task_tokens(tasks) -%}
    case
        when {{ tasks }}.n_tokens >= 0 then {{ tasks }}.n_tokens
        else {{ crowdcast.count_tokens(tasks ~ '.text_content') }}
    end
{%- endmacro %}


{# Any earlier time is a placeholder. #}
{% macro earliest_time() -%}
    {{ crowdcast.time_literal(modules.datetime.datetime(var('crowdcast_earliest_year') | int, 1, 1, tzinfo=modules.pytz.utc)) }}
{%- endmacro %}


{# For `order by`: the engines differ in where they put nulls. #}
{% macro nulls_last(terms) -%}
    {{ terms | join(' nulls last, ') }} nulls last
{%- endmacro %}


{# Any later time is a mistake. A day's grace allows for a clock, or a zone, that is set wrong. #}
{% macro latest_time() -%}
    greatest({{ crowdcast.add_hours(crowdcast.time_literal(run_started_at), 24) }}, {{ crowdcast.given_as_of() }})
{%- endmacro %}


{# The values in these columns that could not be read, as one text. #}
{% macro unread_values(columns) -%}
    nullif(concat_ws('; '{% for column in columns %}, '{{ column }}: ' || {{ column }}_unread{% endfor %}), '')
{%- endmacro %}


{# Some work after the target is met is usual. This much means that the target counts something else. #}
{% macro is_well_past(tasks, target) -%}
    ({{ tasks }} >= 1.2 * {{ target }} + 10)
{%- endmacro %}


{# What an export calls a row's job: its id, or else its file's name. An id sorts first. #}
{% macro exported_job() -%}
    case when platform is not null then coalesce('1:' || job_id, '2:' || file_job_id) end
{%- endmacro %}


{# Each `name` in `links` with the end of its chain of `linked_to`, by platform. #}
{% macro followed_links(links, name) -%}
    select
        platform,
        {{ crowdcast.explode('crowdcast_follow_links(links)') }} as link
    from (
        select
            platform,
            array_agg({{ crowdcast.struct_of({'name': name, 'linked_to': 'linked_to'}) }}) as links
        from {{ links }}
        where {{ name }} != linked_to
        group by platform
    ) as by_platform
{%- endmacro %}


{# Joins the names that export_names gives to the job and the contributor of `rows`. #}
{% macro join_export_names(rows) -%}
    left join (select * from {{ ref('core_crowdcast__export_names') }} where is_job) as job_names
        on {{ rows }}.platform = job_names.platform and {{ rows }}.exported_job = job_names.given_name
    left join (select * from {{ ref('core_crowdcast__export_names') }} where not is_job) as contributor_names
        on {{ rows }}.platform = contributor_names.platform and {{ rows }}.contributor_id = contributor_names.given_name
{%- endmacro %}


{# A review is known from its time on. An undated one is known unless the input goes on past the as-of time. #}
{% macro review_columns(input) -%}
    {%- set is_known -%}
        case
            when reviewed_at is null then {{ crowdcast.is_known_today('true') }} or (
                select count(*) = 0 from {{ crowdcast.input_table(input) }} as later
                where later.submitted_at > {{ crowdcast.given_as_of() }} and later.submitted_at <= {{ crowdcast.latest_time() }}
            )
            else coalesce(reviewed_at <= {{ crowdcast.given_as_of() }}, true)
        end
    {%- endset -%}
    case
        when review_status is null or not {{ is_known }} then null
        when lower(review_status) in ('accepted', 'approved', 'fixed_and_accepted') then 'accepted'
        when lower(review_status) = 'rejected' then 'rejected'
    end as review_status,
    case when coalesce(reviewed_at <= {{ crowdcast.given_as_of() }}, true) then reviewed_at end as reviewed_at
{%- endmacro %}

{# These platforms pay nothing for rejected work. Elsewhere it is taken to be paid. #}
{% macro pays_only_accepted(tasks) -%}
    {{ tasks }}.platform in ('mturk', 'prolific', 'toloka')
{%- endmacro %}

{% macro is_unpaid(tasks) -%}
    coalesce({{ tasks }}.review_status = 'rejected' and {{ crowdcast.pays_only_accepted(tasks) }}, false)
{%- endmacro %}

{# A code in capitals. Many currencies share the $, so it stays as it is. #}
{% macro currency_code(text) -%}
    nullif(replace(replace(replace(upper({{ text }}), '€', 'EUR'), '£', 'GBP'), concat('US', chr(36)), 'USD'), '')
{%- endmacro %}
