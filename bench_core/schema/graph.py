"""Paths through a directed graph, without recursion: a chain of `$ref`s may be of any length."""

from collections import defaultdict
from collections.abc import Iterator

Graph = defaultdict[str, list[str]]


def post_order(start: str, edges: Graph, seen: set[str]) -> Iterator[str]:
    """Depth first, each vertex after all that it leads to. Vertices in `seen` are skipped, and new ones added."""
    if start in seen:
        return
    seen.add(start)
    stack = [(start, iter(edges[start]))]
    while stack:
        for child in stack[-1][1]:
            if child not in seen:
                seen.add(child)
                stack.append((child, iter(edges[child])))
                break
        else:
            yield stack.pop()[0]


def components(edges: Graph) -> dict[str, str]:
    """A label per vertex, equal for those that lie on a cycle together (Kosaraju's algorithm)."""
    backwards: Graph = defaultdict(list)
    for start, ends in edges.items():
        for end in ends:
            backwards[end].append(start)
    seen: set[str] = set()
    finished = [vertex for start in list(edges) for vertex in post_order(start, edges, seen)]
    seen = set()
    return {vertex: start for start in reversed(finished) for vertex in post_order(start, backwards, seen)}
