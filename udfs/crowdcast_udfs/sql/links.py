"""The SQL function that follows chains of linked names, which SQL cannot do on every engine."""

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
