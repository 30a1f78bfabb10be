"""The SQL functions that follow chains of linked names, which SQL cannot do on every engine."""

import pyarrow as pa

from crowdcast_udfs.lazy import importing

LINKS_TYPE = "struct(name varchar, linked_to varchar)[]"


def crowdcast_follow_links(links: pa.Array) -> pa.Array:
    """Links each name straight to the first, in sort order, of all that it is connected with."""
    with importing:
        from scipy.cluster.hierarchy import DisjointSet

    rows = []
    for row in links.to_pylist():
        groups = DisjointSet(name for link in row for name in link.values())
        for link in row:
            groups.merge(link["name"], link["linked_to"])
        ordered = map(sorted, groups.subsets())
        rows.append([{"name": name, "linked_to": names[0]} for names in ordered for name in names])
    return pa.array(rows, links.type)


def crowdcast_find_cycles(links: pa.Array) -> pa.Array:
    """Each name that lies on a cycle, with that cycle as text. A name has at most one link."""
    rows = []
    for row in links.to_pylist():
        unvisited = {link["name"]: link["linked_to"] for link in row or []}
        found = []
        for name in sorted(unvisited):
            walk = [name]
            while walk[-1] in unvisited:
                walk.append(unvisited.pop(walk[-1]))
            cycle = walk[walk.index(walk[-1]) :]
            found += [{"name": each, "linked_to": " -> ".join(cycle)} for each in cycle[:-1]]
        rows.append(found)
    return pa.array(rows, links.type)
