-- Forecast any table. docs/any-table.md is the manual. table_macros.py fills in the options.

create or replace temp macro crowdcast_period(grain) as case grain
    when 'hour' then interval 1 hour
    when 'day' then interval 1 day
    when 'week' then interval 7 day
    when 'month' then interval 1 month
    when 'quarter' then interval 3 month
    when 'year' then interval 1 year
    else error('The grain must be hour, day, week, month, quarter or year, not ' || grain)
end;

create or replace temp macro crowdcast_season(grain) as case grain
    when 'hour' then 24 when 'day' then 7 when 'week' then 52 when 'month' then 12 when 'quarter' then 4 else 1
end;

-- Periods are numbered from a Monday on which a year began.
create or replace temp macro crowdcast_period_start(unit, number) as
timestamp '2001-01-01' + number * crowdcast_period(unit);

-- One row a group, with its values from its first period on.
create or replace temp macro crowdcast_series($series, horizon := null, regressors := []) as table
with given as not materialized (
    select
        struct_pack(*columns(list_append(group_by::varchar[], 'crowdcast_key'))) as series,
        columns([time_column]) as moment,
        columns([value_column]) as amount,
        list_value(unpack(columns(list_prepend('crowdcast_zero', regressors::varchar[]))::double)) as inputs
    from (select 0e0 as crowdcast_zero, *, true as crowdcast_key from query_table(relation))
),

samples as (
    select max(distinct epoch(case
        when typeof(moment) != 'TIMESTAMP WITH TIME ZONE' then moment::timestamp
        else timezone(timezone, moment::timestamptz)
    end), 200) as seconds
    from given
    where grain is null and amount is not null
    group by series
    order by len(seconds) desc, seconds
    limit 50
),

settled as (
    select
        coalesce(lower(grain), crowdcast_grain(list(seconds))) as unit,
        crowdcast_period(unit) as step,
        coalesce(horizon, if(unit = 'year', 3, crowdcast_season(unit))) as n_ahead
    from samples
),

-- Hours are UTC hours, which no change of the clocks repeats. Days are the zone's own.
dated as (
    select
        series,
        amount::double as amount,
        inputs,
        case
            when moment is null then error(time_column || ' is null in some rows. Filter them out.')
            when typeof(moment) != 'TIMESTAMP WITH TIME ZONE' then moment::timestamp
            else timezone(if(coalesce(lower(grain), unit) = 'hour', 'UTC', timezone), moment::timestamptz)
        end as local_time,
        unit
    from given, settled
),

summed as (
    select
        series,
        date_trunc(coalesce(lower(grain), unit), local_time)::timestamp as period,
        min(if(amount is null, null, local_time)) as first_time,
        max(if(amount is null, null, local_time)) as last_time,
        sum(amount) as total,
        if(len(regressors) = 0, null, list(inputs)) as inputs
    from dated
    group by series, period
),

-- Rows from `before` on still give their regressors.
totals as (
    select
        series,
        date_diff(coalesce(lower(grain), unit), timestamp '2001-01-01', period)::double as number,
        (epoch_us(first_time) - epoch_us(period)) / 1e6 as lead,
        (epoch_us(period + step) - epoch_us(last_time)) / 1e6 as tail,
        (epoch_us(period + step) - epoch_us(period)) / 1e6 as length,
        if(period >= before::timestamp, null, total) as total,
        inputs
    from summed, settled
),

-- Unless gaps are interpolated, a group that has gone quiet runs on to the table's end.
whole_table as (
    select crowdcast_extent(list((number, lead, tail, length, 0e0))) as extent
    from (
        select number, min(lead) as lead, min(tail) as tail, min(length) as length
        from totals
        where isfinite(total) and case
            when lower(fill) in ('zero', 'previous', 'interpolate') then lower(fill) != 'interpolate'
            else error('fill must be zero, interpolate or previous, not ' || fill)
        end
        group by number
    )
),

sparse as (
    select
        series,
        list((number, lead, tail, length, total)) as points,
        if(len(regressors) = 0, null, list(list_prepend(number, list_transform(
            range(2, len(regressors) + 2), lambda place: list_avg(list_transform(inputs, lambda each: each[place]))
        )))) as means
    from totals
    group by series
    having count(total) > 0 or before is null
),

laid_out as (
    select series, unit, n_ahead, crowdcast_lay_out(points, means, extent, lower(fill), history, n_ahead) as laid
    from sparse, settled, whole_table
)

select
    series,
    unit,
    n_ahead,
    coalesce(season, crowdcast_season(unit)) as n_in_cycle,
    laid.first as first_number,
    laid.y,
    laid.regressors as inputs,
    laid.status as layout_status
from laid_out;

create or replace temp macro crowdcast_window(y, inputs, unit, first_number, n_in_cycle, n_ahead, holidays, level) as
(y, inputs, crowdcast_period_start(unit, first_number), unit, holidays::varchar, n_in_cycle, n_ahead, level);

create or replace temp macro crowdcast_status(of_model, of_layout) as
if(of_model in ('ok', 'gaps_filled') or of_layout != 'regressors_unknown', coalesce(of_layout, of_model), of_model);

create or replace temp macro crowdcast_forecast_table($forecast) as table
with steps as (
    select
        *,
        unnest(crowdcast_forecast_series(
            crowdcast_window(y, inputs, unit, first_number, n_in_cycle, n_ahead, holidays, level), model
        )) as step
    from (select *, len(y) as n_known from crowdcast_series($given_series, horizon := horizon, regressors := regressors))
)
select
    series.* exclude (crowdcast_key),
    crowdcast_period_start(unit, first_number + n_known + step.horizon - 1) as forecast_at,
    step.* replace (crowdcast_status(step.status, layout_status) as status)
from steps;

create or replace temp macro crowdcast_backtest_table($backtest) as table
with cut as (
    select *, len(y) - n_ahead * unnest(generate_series(1, windows)) as n_known
    from crowdcast_series($given_series, horizon := horizon, regressors := regressors)
),

steps as (
    select
        series,
        unit,
        first_number + n_known as cutoff_number,
        list_avg(list_transform(y[2:n_known], lambda later, i: abs(later - y[i]))) as naive_mae,
        unnest(y[n_known + 1:n_known + n_ahead]) as actual,
        unnest(crowdcast_forecast_series(
            crowdcast_window(y[:n_known], inputs, unit, first_number, n_in_cycle, n_ahead, holidays, level), model
        )) as step
    from cut
    where n_known > 0
)
select
    series.* exclude (crowdcast_key),
    crowdcast_period_start(unit, cutoff_number) as cutoff_at,
    crowdcast_period_start(unit, cutoff_number + step.horizon - 1) as forecast_at,
    step.*,
    actual,
    naive_mae
from steps;

create or replace temp macro crowdcast_evaluate_table($backtest) as table
with errors as (
    select
        struct_pack(*columns(list_append(group_by::varchar[], 'crowdcast_key'))) as series,
        abs(forecast - actual) as error,
        forecast,
        actual,
        naive_mae,
        actual between lower_bound and upper_bound as is_covered
    from (select *, true as crowdcast_key from crowdcast_backtest_table($given_backtest))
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

create or replace temp macro crowdcast_decompose_table($series) as table
with decomposed as (
    select *, crowdcast_decompose(y, n_in_cycle) as parts from crowdcast_series($given_series)
)
select
    series.* exclude (crowdcast_key),
    crowdcast_period_start(unit, first_number + unnest(range(len(y)))) as period,
    unnest(y) as actual,
    unnest(parts.trend) as trend,
    unnest(parts.seasonal) as seasonal,
    unnest(parts.residual) as residual,
    parts.reason
from decomposed;

create or replace temp macro crowdcast_anomalies_table($anomalies) as table
with judged as (
    select
        *,
        crowdcast_expectations(
            crowdcast_window(y, inputs, unit, first_number, n_in_cycle, 1, holidays, level), model
        ) as past
    from crowdcast_series($given_series, regressors := regressors)
),

periods as (
    select
        series,
        unit,
        first_number + unnest(range(len(y))) as number,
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
    crowdcast_period_start(unit, number) as period,
    periods.* exclude (series, unit, number) replace (if(expected is null, 'too_short', status) as status),
    actual not between lower_bound and upper_bound as is_anomaly
from periods;
