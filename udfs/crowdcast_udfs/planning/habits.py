"""What the log has shown of how people move: who helps whom, and how slowly newcomers start."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.planning.terms import Handover, NewcomerDay

UNSEEN_ENDINGS = 0.3  # on which nobody helped; so one precedent makes help likely, but not certain


def connect(names: Sequence[Hashable], links: Iterable[tuple[Hashable, Hashable]]) -> Integers:
    """For each name, a number that it shares with all that the links lead to."""
    if not (links := list(links)):
        return np.arange(len(names))
    with importing:
        from scipy.cluster.hierarchy import DisjointSet

    groups = DisjointSet([*names, *(end for link in links for end in link)])
    for first, second in links:
        groups.merge(first, second)
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(groups[name], len(numbers)) for name in names])


def circles_and_helping(
    job_ids: Sequence[str], sharing: Iterable[tuple[str, str]], handovers: Sequence[Handover]
) -> tuple[Integers, Floats]:
    """For each job: the circle of jobs that people have moved among, and the chance that its people help one."""
    helped: dict[str, list[float]] = defaultdict(list)
    for each in handovers:
        if not math.isnan(each.helping_share):
            helped[each.from_job_id].append(each.helping_share)
    ended = sorted(helped)
    moves = [(each.from_job_id, each.to_job_id) for each in handovers]
    circles = connect([*job_ids, *ended], [*sharing, *moves])
    theirs = circles[len(job_ids) :].tolist()
    n_endings, n_helping = Counter(theirs), defaultdict[int, float](float)
    for job_id, circle in zip(ended, theirs, strict=True):
        n_helping[circle] += min(math.fsum(helped[job_id]), 1)
    ours = circles[: len(job_ids)]
    return ours, np.array(
        [n_helping[each] / (n_endings[each] + UNSEEN_ENDINGS) for each in ours.tolist()]
    )


def newcomer_paces(days: Sequence[NewcomerDay]) -> Floats:
    """By working day, for those who come from another job and for hires. Each stands in for the other.

    The last day is at full pace, and stands for all later ones.
    """
    paces = np.full((2, max((each.day_number for each in days), default=0) + 1), np.nan)
    for each in days:
        paces[int(each.is_hire), each.day_number - 1] = each.pace
    return np.nan_to_num(np.where(np.isnan(paces), paces[::-1], paces), nan=1.0)
