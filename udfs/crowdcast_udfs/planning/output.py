"""How much each slot adds to the job that it is on."""

from crowdcast_udfs.kernels.compiler import borrowing
from crowdcast_udfs.planning.arrays import HIRE, MOVE, NOWHERE, OPEN, OWN, REMOVAL, World


@borrowing
def set_rates(world: World, cell: int) -> None:
    jobs, people, slots, _, _, progress, places = world
    n_own = 0
    for slot in range(len(slots.job)):
        places.rate[slot] = slots.weight[slot]
        if slots.kind[slot] == OWN:
            n_own += 1
        else:
            job = slots.job[slot]
            is_on = slots.first_cell[slot] <= cell < slots.end_cell[slot]
            is_on &= progress.stage[job] == OPEN or slots.kind[slot] == REMOVAL
            places.job[slot] = job if is_on else NOWHERE
    _make_room_for_moves(world, n_own)
    for slot in range(n_own, len(slots.job)):
        if slots.kind[slot] == REMOVAL and places.job[slot] != NOWHERE:
            _remove(world, slot, n_own)
            places.job[slot] = NOWHERE

    for slot in range(len(slots.job)):
        job, person = places.job[slot], slots.person[slot]
        if job == NOWHERE or progress.stage[job] != OPEN:
            places.adds_to[slot] = NOWHERE
        elif people.pace[person, job] > 0:
            places.adds_to[slot] = 2 * job
            places.rate[slot] *= people.pace[person, job]
        else:
            places.adds_to[slot] = 2 * job + 1
            places.rate[slot] *= jobs.typical_pace[job] * people.speed[person]


@borrowing
def _remove(world: World, removal: int, n_own: int) -> None:
    """Hires go first, then a part of each of the crew. They do not come back when the job ends."""
    jobs, _, slots, _, _, _, places = world
    job, n_people = slots.job[removal], slots.weight[removal]
    a_head = 1.0 if jobs.is_team[job] else 1 / jobs.head_count[job]
    for slot in range(n_own, removal):
        if slots.kind[slot] == HIRE and places.job[slot] == job:
            released = min(n_people, places.rate[slot] / a_head)
            places.rate[slot] -= released * a_head
            n_people -= released
    whole, present = 1e-12, 0.0
    for turn in range(2):
        n_present = jobs.head_count[job] * present / whole
        kept = 1 - n_people / n_present if n_people < n_present - 0.5 else 0.0
        for slot in range(n_own if n_people > 0 else 0):
            if slots.job[slot] == job or (jobs.is_planned[job] and places.job[slot] == job):
                whole, present = whole + slots.weight[slot], present + places.rate[slot]
                places.rate[slot] *= kept if turn else 1


@borrowing
def _make_room_for_moves(world: World, n_own: int) -> None:
    """A plan has first call on a person. Their other jobs share what it leaves."""
    slots, places = world.slots, world.places
    move, first = n_own, 0
    while move < len(slots.job) and slots.kind[move] == MOVE:
        person, promised, has_moves = slots.person[move], 0.0, False
        while first < n_own and slots.person[first] < person:
            first += 1
        end = first
        while end < n_own and slots.person[end] == person:
            end += 1
        own_time = _time_at_work(world, first, end)
        while move < len(slots.job) and slots.kind[move] == MOVE and slots.person[move] == person:
            if places.job[move] != NOWHERE:
                promised, has_moves = promised + slots.weight[move], True
                for slot in range(first, end):
                    places.rate[slot] *= places.job[slot] != places.job[move]
            move += 1
        elsewhere = _time_at_work(world, first, end) + 1e-12
        for slot in range(first, end if has_moves else 0):
            places.rate[slot] *= max(min(own_time, 1) - promised, 0) / elsewhere


@borrowing
def _time_at_work(world: World, first: int, end: int) -> float:
    total = 0.0
    for slot in range(first, end):
        total += world.places.rate[slot] * (world.places.job[slot] != NOWHERE)
    return total


@borrowing
def add_tasks(world: World, cell: int, only_movers: bool) -> None:
    _, people, slots, _, _, progress, places = world
    hours, paces = people.hours[cell], people.newcomer_paces
    last_day = paces.shape[1] - 1
    for slot in range(len(slots.job)):
        place, person = places.adds_to[slot], slots.person[slot]
        if not only_movers:
            places.time_left[slot] = 1
        if place != NOWHERE and (places.has_moved[slot] or not only_movers):
            at_work = hours[person] * places.time_left[slot]
            tasks = places.rate[slot] * at_work
            if place & 1 and places.days[slot] < last_day:
                length = at_work / people.day_hours[person]
                day = min(int(places.days[slot] + length / 2), last_day)
                pace = paces[int(slots.kind[slot] == HIRE), day]
                places.days[slot] += length
                progress.lost[place >> 1] += tasks * (1 - pace)
                tasks *= pace
            progress.tasks[place] += tasks
        places.has_moved[slot] = False
