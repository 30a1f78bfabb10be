"""What comes first in the summary and in the report."""

# For `order by` over job_completion: late jobs by deadline, those with other alerts, those with
# advice, and then the healthy ones.
JOB_ORDER = """
    case
        when deadline_probability < 0.5 then 0
        when job_id in (select job_id from job_alerts) then 1
        when job_id in (select for_job_id from staffing_advice) then 2
        else 3
    end,
    status = 'planned', deadline_at, deadline_probability, finish_p50, job_id
"""

# One row a job. What can be saved comes first, by deadline.
ADVICE = """
    select
        for_job_id as job_id, deadline_at, probability_before, probability_after,
        string_agg(message, ' ' order by action = 'hire', message) as steps
    from staffing_advice group by for_job_id, deadline_at, probability_before, probability_after
    order by probability_after <= probability_before, deadline_at, for_job_id
"""
