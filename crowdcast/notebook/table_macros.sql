-- Forecast any table. The dbt macros of the same names call these. docs/any-table.md is the manual.

create or replace temp macro crowdcast_period(grain) as case lower(grain)
    when 'hour' then interval 1 hour
    when 'day' then interval 1 day
    when 'week' then interval 7 day
    when 'month' then interval 1 month
    else error('The grain must be hour, day, week or month, not ' || grain)
end;

create or replace temp macro crowdcast_season(grain) as case lower(grain)
    when 'hour' then 24 when 'day' then 7 when 'week' then 52 when 'month' then 12
end;

-- One row a group: its key, its first period, and a value for each period from there on.
create or replace temp macro crowdcast_series(
    relation, time_column, value_column, group_by, grain, fill, timezone, before, history
) as table
with given as (
    select
        struct_pack(*columns(list_append(group_by::varchar[], 'crowdcast_key'))) as series,
        columns([time_column]) as moment,
        columns([value_column]) as amount
    from (select *, true as crowdcast_key from query_table(relation))
),

-- Hours are UTC hours, which no change of the clocks repeats. Days are the zone's own.
dated as (
    select
        series,
        amount,
        date_trunc(lower(grain), case
            when typeof(moment) != 'TIMESTAMP WITH TIME ZONE' then moment::timestamp
            else timezone(if(lower(grain) = 'hour', 'UTC', timezone), moment::timestamptz)
        end)::timestamp as period
    from given
    where case
        when moment is null then error(time_column || ' is null in some rows. Filter them out.')
        else true
    end
),

totals as (
    select series, period, sum(amount::double) as total
    from dated
    where coalesce(period < before::timestamp, true)
    group by series, period
),

sparse as (
    select
        series,
        list((period, total)) as points,
        min(period) as first_period,
        -- Under zero fill a group that has gone quiet has zeros up to the table's end.
        case lower(fill)
            when 'zero' then max(max(period)) over ()
            when 'interpolate' then max(period)
            when 'previous' then max(max(period)) over ()
            else error('fill must be zero, interpolate or previous, not ' || fill)
        end as last_period
    from totals
    group by series
),

numbered as (
    select
        series,
        last_period,
        least(date_diff(lower(grain), first_period, last_period) + 1, history) as n,
        list_transform(points, lambda point: date_diff(lower(grain), point[1], last_period)) as ages,
        list_transform(points, lambda point: point[2]) as amounts
    from sparse
)

select
    series,
    last_period - (n - 1) * crowdcast_period(grain) as first_period,
    crowdcast_fill(ages, amounts, n, lower(fill)) as y
from numbered;

create or replace temp macro crowdcast_forecast_table(
    relation, time_column, value_column, group_by := [], grain := 'day', horizon := null,
    model := 'holt_winters', level := 80, season := null, fill := 'zero', timezone := 'UTC',
    before := null, history := 10000
) as table
with steps as (
    select
        series,
        first_period + len(y) * crowdcast_period(grain) as cutoff_at,
        unnest(crowdcast_run_model(
            y, model, coalesce(horizon, crowdcast_season(grain)),
            coalesce(season, crowdcast_season(grain)), level, null
        ).steps) as step
    from crowdcast_series(
        relation, time_column, value_column, group_by, grain, fill, timezone, before, history
    )
)
select
    series.* exclude (crowdcast_key),
    cutoff_at + (step.horizon - 1) * crowdcast_period(grain) as forecast_at,
    step.*
from steps;

create or replace temp macro crowdcast_backtest_table(
    relation, time_column, value_column, group_by := [], grain := 'day', horizon := null,
    model := 'holt_winters', level := 80, season := null, fill := 'zero', timezone := 'UTC',
    before := null, history := 10000, windows := 3
) as table
with cut as (
    select
        *,
        coalesce(horizon, crowdcast_season(grain)) as n_ahead,
        len(y) - n_ahead * unnest(generate_series(1, windows)) as n_known
    from crowdcast_series(
        relation, time_column, value_column, group_by, grain, fill, timezone, before, history
    )
),

steps as (
    select
        series,
        first_period + n_known * crowdcast_period(grain) as cutoff_at,
        list_avg(list_transform(y[2:n_known], lambda later, i: abs(later - y[i]))) as naive_mae,
        unnest(y[n_known + 1:n_known + n_ahead]) as actual,
        unnest(crowdcast_run_model(
            y[:n_known], model, n_ahead, coalesce(season, crowdcast_season(grain)), level, null
        ).steps) as step
    from cut
    where n_known > 0
)
select
    series.* exclude (crowdcast_key),
    cutoff_at,
    cutoff_at + (step.horizon - 1) * crowdcast_period(grain) as forecast_at,
    step.*,
    actual,
    naive_mae
from steps;

create or replace temp macro crowdcast_evaluate_table(
    relation, time_column, value_column, group_by := [], grain := 'day', horizon := null,
    model := 'holt_winters', level := 80, season := null, fill := 'zero', timezone := 'UTC',
    before := null, history := 10000, windows := 3
) as table
with errors as (
    select
        struct_pack(*columns(list_append(group_by::varchar[], 'crowdcast_key'))) as series,
        abs(forecast - actual) as error,
        forecast,
        actual,
        naive_mae,
        actual between lower_bound and upper_bound as is_covered
    from (
        select *, true as crowdcast_key
        from crowdcast_backtest_table(
            relation, time_column, value_column, group_by := group_by, grain := grain,
            horizon := horizon, model := model, level := level, season := season, fill := fill,
            timezone := timezone, before := before, history := history, windows := windows
        )
    )
    where actual is not null
),

scores as (
    select
        series,
        count(*) as n_points,
        avg(error) as mae,
        avg(error ** 2) as mse,
        sqrt(avg(error ** 2)) as rmse,
        100 * avg(error / nullif(abs(actual), 0)) as mape,
        200 * avg(coalesce(error / nullif(abs(actual) + abs(forecast), 0), 0)) as smape,
        avg(error / nullif(naive_mae, 0)) as mase,
        avg(forecast - actual) as mean_error,
        avg(is_covered::int) as coverage
    from errors
    group by series
)
select series.* exclude (crowdcast_key), scores.* exclude (series) from scores;

create or replace temp macro crowdcast_decompose_table(
    relation, time_column, value_column, group_by := [], grain := 'day', season := null,
    fill := 'zero', timezone := 'UTC', before := null, history := 10000
) as table
with decomposed as (
    select *, crowdcast_decompose(y, coalesce(season, crowdcast_season(grain))) as parts
    from crowdcast_series(
        relation, time_column, value_column, group_by, grain, fill, timezone, before, history
    )
)
select
    series.* exclude (crowdcast_key),
    first_period + unnest(range(len(y))) * crowdcast_period(grain) as period,
    unnest(y) as actual,
    unnest(parts.trend) as trend,
    unnest(parts.seasonal) as seasonal,
    unnest(parts.residual) as residual,
    parts.reason
from decomposed;

create or replace temp macro crowdcast_anomalies_table(
    relation, time_column, value_column, group_by := [], grain := 'day', model := 'holt_winters',
    level := 99, season := null, fill := 'zero', timezone := 'UTC', before := null, history := 10000
) as table
with judged as (
    select
        *,
        crowdcast_expectations(y, model, coalesce(season, crowdcast_season(grain)), level) as past
    from crowdcast_series(
        relation, time_column, value_column, group_by, grain, fill, timezone, before, history
    )
),

periods as (
    select
        series,
        first_period + unnest(range(len(y))) * crowdcast_period(grain) as period,
        unnest(y) as actual,
        unnest(past.expected) as expected,
        unnest(past.lower_bound) as lower_bound,
        unnest(past.upper_bound) as upper_bound,
        unnest(past.anomaly_probability) as anomaly_probability,
        past.fitted_model,
        past.status
    from judged
)
select
    series.* exclude (crowdcast_key),
    periods.* exclude (series),
    actual not between lower_bound and upper_bound as is_anomaly
from periods;
