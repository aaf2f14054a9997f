"""Oncina and García's RPNI: merge the states of the examples' prefix tree while labels allow."""

import heapq
from collections.abc import Mapping

from vfr_fast.routing.learning.machines import Machine, Word


def rpni(symbols: int, answers: Mapping[Word, bool]) -> Machine:
    """A DFA that agrees with every answer, and rejects a word that leaves the merged tree."""
    tree = _Tree(answers)
    red = {0: 0}  # The nodes that are states for good, and their numbers.
    blue = [(child, 0, symbol) for symbol, child in tree.children[0].items()]
    heapq.heapify(blue)
    while blue:
        node, parent, symbol = heapq.heappop(blue)
        for state in red:
            tree.children[parent][symbol] = state
            new_edges = tree.fold(state, node)
            if new_edges is not None:
                break
        else:
            tree.children[parent][symbol] = node
            red[node] = len(red)
            new_edges = [(node, symbol) for symbol in tree.children[node]]
        for parent, symbol in new_edges:
            if parent in red:
                heapq.heappush(blue, (tree.children[parent][symbol], parent, symbol))
    sink = len(red)
    table = [[sink] * symbols for _ in range(sink + 1)]
    for node, state in red.items():
        for symbol, child in tree.children[node].items():
            table[state][symbol] = red[child]
    return Machine(table, [*(bool(tree.labels[node]) for node in red), False])


class _Tree:
    """Nodes are numbered by their prefixes, shorter first and then alphabetically."""

    def __init__(self, answers: Mapping[Word, bool]) -> None:
        prefixes = [b""]
        # A length at a time, since Ctrl-C cannot stop one sort of them all.
        for end in range(1, max(map(len, answers), default=0) + 1):
            prefixes += sorted({word[:end] for word in answers if len(word) >= end})
        nodes = {prefix: node for node, prefix in enumerate(prefixes)}
        self.labels = list(map(answers.get, prefixes))
        self.children: list[dict[int, int]] = [{} for _ in prefixes]
        for prefix in prefixes[1:]:
            self.children[nodes[prefix[:-1]]][prefix[-1]] = nodes[prefix]

    def fold(self, state: int, node: int) -> list[tuple[int, int]] | None:
        """Merges a subtree into `state` and gives the new edges; or None, changing nothing."""
        labels, children = self.labels, self.children
        labelled: list[int] = []
        new_edges: list[tuple[int, int]] = []
        pairs = [(state, node)]
        for kept, merged in pairs:  # Grows as it is walked.
            if labels[merged] is not None:
                if labels[kept] is None:
                    labels[kept] = labels[merged]
                    labelled.append(kept)
                elif labels[kept] != labels[merged]:
                    self._undo(labelled, new_edges)
                    return None
            edges = children[kept]
            for symbol, child in children[merged].items():
                if symbol in edges:
                    pairs.append((edges[symbol], child))
                else:
                    edges[symbol] = child
                    new_edges.append((kept, symbol))
        return new_edges

    def _undo(self, labelled: list[int], new_edges: list[tuple[int, int]]) -> None:
        for node in labelled:
            self.labels[node] = None
        for node, symbol in new_edges:
            del self.children[node][symbol]
