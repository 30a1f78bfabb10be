"""Logs of perfectly steady people."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

ZONE = ZoneInfo("Europe/Berlin")  # its clocks go back on Sunday 25 October
TODAY = date(2026, 10, 23)  # a Friday
MONDAY = TODAY + timedelta(3)
NOW = datetime.combine(TODAY, time(18), ZONE)
WEEKDAYS = range(5)


def shifts(
    job_id,
    people,
    days_back,
    weekdays=WEEKDAYS,
    start=9,
    hours=8,
    off=(),
    until=NOW,
    slow_from=date.max,
):
    """Each person does 10 tasks an hour, by default for eight hours a day."""
    days = [TODAY - timedelta(back) for back in range(days_back, -1, -1)]
    tasks = [
        {
            "job_id": job_id,
            "contributor_id": person,
            "submitted_at": datetime.combine(day, time(start), ZONE) + timedelta(minutes=minute),
            "time_on_task_ms": 300_000,
        }
        for day in days
        if day.weekday() in weekdays and day not in off
        for person in people
        for minute in range(3, 60 * hours, 12 if day >= slow_from else 6)
    ]
    return [task for task in tasks if task["submitted_at"] <= until]


def team(job_id, days_back=25, size=5, **options):
    return shifts(job_id, [f"{job_id}-{number}" for number in range(size)], days_back, **options)
