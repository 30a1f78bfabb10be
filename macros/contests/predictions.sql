{#
    A model's chances for the samples that `wanted` picks. Each day is fitted anew, on challenges
    that ended before it. The paper's models train on one row a registration, under its filters.
#}
{% macro contest_chances(features, model, wanted) %}
    {%- set trains -%}
        is_training and not is_withdrawn
        {%- if model != 'auto' %} and is_first_training_day and prize <= 5000 and not is_cancelled and n_submitted > 0{% endif %}
    {%- endset -%}

    select
        features.sample_id,
        features.challenge_id,
        features.contributor_id,
        features.cutoff_at,
        '{{ model }}' as model,
        (chances.chance).p_wins as p_winner,
        greatest((chances.chance).p_submits - (chances.chance).p_wins, 0) as p_submitter,
        1 - (chances.chance).p_submits as p_quitter,
        case when (chances.chance).is_fitted then 'ok' else 'history_too_short' end as status
    from (
        select unnest(crowdcast_predict_participation(list({{ crowdcast.struct_of({
            'sample_id': 'sample_id',
            'cutoff': crowdcast.seconds('cutoff_at'),
            'known_at': 'case when ' ~ trains ~ ' then ' ~ crowdcast.seconds('submission_end_at') ~ ' end',
            'is_wanted': wanted,
            'submitted': 'cast(submitted as double)',
            'won': 'win_share',
            'features': 'cast(' ~ crowdcast.list_of(crowdcast.contest_feature_names(model)) ~ ' as float[])',
            'tags': "concat_ws(',', replace(challenge_type, ',', ' '), " ~ ("null" if model == 'auto' else "array_to_string(technologies, ',')") ~ ")",
        }) }}), '{{ model }}')) as chance
        from {{ features }}
        where ({{ wanted }}) or ({{ trains }})
        having count(*) > 0
    ) as chances
    inner join {{ features }} as features on (chances.chance).sample_id = features.sample_id
{% endmacro %}


{# The paper's order (its section 5.6): likely wins by their chance, then likely submissions. #}
{% macro by_the_papers_rule() -%}
    case
        when p_winner >= 0.33 and p_winner >= p_submitter then 1 + p_winner
        when p_submitter >= 0.33 then p_submitter
    end
{%- endmacro %}


{% macro likeliest_outcome() -%}
    case
        when p_quitter >= greatest(p_winner, p_submitter) then 'quitter'
        when p_winner >= p_submitter then 'winner'
        else 'submitter'
    end
{%- endmacro %}
