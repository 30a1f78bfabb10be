"""The report's plain queries, each under the mart that it needs. They may read the table `shown`."""

from crowdcast.report.jobs import MAX_JOBS

MAX_ROWS = 2000
MAX_CANDIDATES, MAX_INVITED = 50, 5

# By name: the mart, and the query.
SECTIONS = {
    "totals": ("jobs", """
        select
            count(*) as n_jobs, sum(n_tasks) as n_tasks, count(*) filter (is_open) as n_open,
            count(*) filter (needs_action) as n_needing_action, count(*) filter (deadline_probability < 0.5) as n_late,
            count(deadline_probability) as n_with_deadline
        from shown
    """),
    "platform_outlook": ("platform_outlook", "from platform_outlook order by metric desc"),
    "days": ("daily_forecasts", """
        select starts_on, sum(tasks) as tasks, sum(hours) as hours, bool_or(is_off) and sum(tasks) < 0.5 as is_off
        from coming_days group by starts_on order by starts_on
    """),
    "days_by_job": ("daily_forecasts", f"""
        select job_id, list(coming_days order by starts_on) as days
        from coming_days where place < {MAX_JOBS} group by job_id, place order by place
    """),
    # A note on one person's leave is their own affair.
    "days_off": ("days_off", f"""
        select days_off.* replace (if(contributor_id is null, note, null) as note) from days_off, build_info
        where ends_on >= as_of::date and starts_on < as_of::date + 14 and share < 1
        order by starts_on, contributor_id nulls first, job_id limit {MAX_ROWS}
    """),
    "people": ("contributor_capacity", f"""
        select
            contributor_id, sum(hours_per_week) as hours_per_week, sum(tasks_per_week) as tasks_per_week,
            list(contributor_capacity order by share desc, job_id) as jobs
        from contributor_capacity join shown using (job_id) where contributor_id is not null
        group by contributor_id order by min(place), contributor_id limit {MAX_ROWS}
    """),
    "scenarios": ("scenario_completion", f"""
        select job_id, any_value(as_is) as as_is, any_value(steps) as steps, any_value(probability_after) as advised,
            list(planned order by planned.deadline_probability desc, planned.finish_p50, planned.scenario) as plans
        from scenario_completion as planned
        join (from scenario_completion where scenario = 'as_is') as as_is using (job_id)
        join shown using (job_id)
        where planned.finish_p50 is distinct from as_is.finish_p50 and place < {MAX_JOBS}
        group by job_id, place order by place
    """),
    "rejected_plans": ("rejected_plans", """
        select message from rejected_plans order by source_name, row_in_source limit 50
    """),
    "costs": ("job_costs", f"""
        select *, (coalesce(cost_so_far, 0) + cost_to_finish) / nullif(budget, 0) as budget_share
        from shown where coalesce(cost_so_far, cost_to_finish) is not null and place < {MAX_JOBS}
        order by not is_open, over_budget_probability desc nulls last, budget_share desc nulls last, place
    """),
    "cost_totals": ("job_costs", """
        with lately as (
            select job_id, sum(amount) as amount
            from spend, build_info where work_date > as_of::date - 7 group by job_id
        )
        select currency, sum(cost_so_far) as spent, sum(amount) as lately,
            sum(cost_to_finish) filter (is_open) as to_come,
            count(*) filter (is_open and cost_to_finish is null) as n_unknown
        from shown left join lately using (job_id)
        group by currency having coalesce(spent, to_come) is not null order by currency
    """),
    "quality_totals": ("job_quality", """
        select sum(n_to_replace) as n_to_replace, sum(n_unchecked_items) as n_unchecked,
            sum(n_uncertain_items - coalesce(n_unchecked_items, 0)) as n_in_doubt
        from job_quality having count(*) > 0
    """),
    "rankings": ("candidate_ranking", f"""
        select job_id, question, count(*) as n_candidates,
            list(candidate_ranking order by rank, candidate_id)[:{MAX_CANDIDATES}] as candidates
        from candidate_ranking group by all order by job_id, question limit 200
    """),
    "challenges": ("challenge_outlook", f"""
        with invited as (
            select challenge_id,
                list(task_recommendations order by p_quitter, contributor_id)[:{MAX_INVITED}] as invited
            from task_recommendations where not is_registered group by challenge_id
        )
        select *, count(alert) over () as n_at_risk, count(*) over () as n_open
        from challenge_outlook left join invited using (challenge_id)
        order by alert is null, p_no_submission desc, challenge_id limit {MAX_ROWS}
    """),
    "forecast_accuracy": ("forecast_accuracy", "from forecast_accuracy order by metric desc, rmsle"),
    "completion_accuracy": ("completion_accuracy", "from completion_accuracy order by progress, model"),
    "label_accuracy": ("label_method_accuracy", """
        select label_method, count(distinct job_id) as n_jobs, sum(n_items) as n_items,
            sum(accuracy * n_items) / sum(n_items) as accuracy
        from label_method_accuracy where accuracy is not null group by all order by accuracy desc, label_method
    """),
    "participation_accuracy": ("participation_accuracy", "from participation_accuracy order by outcome, model"),
    "horizons": ("forecast_accuracy_by_horizon", """
        select model, list(rmsle order by horizon) as rmsle from forecast_accuracy_by_horizon
        where metric = (select max(metric) from forecast_accuracy_by_horizon) group by model order by model
    """),
    "busiest_times": ("busiest_times", """
        select weekday_number, local_hour, sum(tasks)::bigint as tasks from busiest_times group by all order by all
    """),
    "stationarity_tests": ("stationarity_tests", """
        select metric, differences, count(p_value) as n_jobs, avg(is_stationary::int) as share
        from stationarity_tests group by all order by metric desc, differences
    """),
    "residual_diagnostics": ("residual_diagnostics", """
        select metric, model, count(ljung_box_p) as n_jobs, avg((ljung_box_p >= 0.05)::int) as patternless,
            avg((normality_p >= 0.05)::int) as normal
        from residual_diagnostics group by all order by metric desc, model
    """),
    "autocorrelations": ("autocorrelations", """
        select lag_hours, median(acf) as acf, median(pacf) as pacf from autocorrelations
        where differences = 0 and acf is not null and metric = (select max(metric) from autocorrelations)
        group by all order by all
    """),
    # No cell of a rejected row is shown: after a broken line, any of them may hold a task's text.
    "rejected_tasks": ("rejected_tasks", """
        select reason, count(*) as n_rows from rejected_tasks group by 1 order by 2 desc, 1
    """),
    "backtest_info": ("backtest_info", "select as_of, vars ->> 'level' as level from backtest_info"),
}  # fmt: skip
