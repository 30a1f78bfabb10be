{# Fails on each of the latest periods that lies outside the interval forecast from those before. #}
{% test within_forecast(model, column_name, time_column, latest=1, level=99, forecast_model=none) %}
    select *
    from (
        {{ crowdcast.backtest(
            model, time_column, column_name, horizon=latest, windows=1, level=level, model=forecast_model, **kwargs
        ) }}
    ) as latest_periods
    {#- A series too new to have a spread cannot be judged; the margin is for rounding. #}
    where naive_mae is not null
        and actual not between lower_bound - 1e-9 * abs(forecast) and upper_bound + 1e-9 * abs(forecast)
{% endtest %}
