"""A build that is hard to show: hostile names, private text, many jobs, and one that took an hour."""

from itertools import permutations

from support import at, build_command, job_log, write_csv

HOSTILE = (
    """</noscript></script><img src=x onerror="window.hacked=1"> {{ 7 * 7 }} <b>'&""" + "W" * 80
)
FORMULAS = ("=1+1", "{=1+1}", "+SUM(A1)", "@x", "-2+3")


def command(folder):
    log = job_log(HOSTILE, 30, contributor_id=HOSTILE, text_content="CONFIDED text")
    log[0]["contributor_id"] = "another"  # so that an alert names the first
    log += [task for n in range(20) for task in job_log(f"healthy {n}", 2, n, first_hour=28)]
    log += [{"job_id": "one hour", "submitted_at": at(minute / 60)} for minute in range(5, 35)]
    log.append(
        {"job_id": "CONFIDED job", "task_id": "CONFIDED task", "submitted_at": "CONFIDED time"}
    )
    log.append({"job_id": "CONFIDED job", "task_id": "CONFIDED task"})
    jobs = [
        {
            "job_id": HOSTILE,
            "title": HOSTILE,
            "target_tasks": 900,
            "deadline_at": at(31),
            "reward": 1,
        },
        {"job_id": "one hour", "target_tasks": 30},
        {"job_id": "late plan", "target_tasks": 100_000, "deadline_at": at(32)},
    ]
    labels = [
        {"job_id": "answers", "item_id": item, "contributor_id": "Zoë", "label": f"CONFIDED {item}"}
        for item in (*FORMULAS, "-1", "007")
    ]
    labels += [{**row, "contributor_id": "Yan", "label": "CONFIDED other"} for row in labels]
    labels.append({"job_id": "alone", "item_id": "only", "contributor_id": "Yan", "label": "yes"})
    labels += [
        {
            "job_id": "ranked", "item_id": left + right, "contributor_id": person,
            "left_id": left, "right_id": right, "label": "left" if left < right else "right",
        }
        for left, right in permutations(("best", "fair", HOSTILE.replace("</n", "z")), 2)
        for person in "abc"
    ]  # fmt: skip
    flags = ("--labels", write_csv(folder / "labels.csv", labels), "--timezone", "Asia/Tokyo")
    return build_command(folder, log, jobs, *flags, models="persistence")
