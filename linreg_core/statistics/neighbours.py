"""The nearest points, from a k-d tree that NumPy searches a leaf of queries at a time."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .. import progress
from ..arrays import Floats, Ints

# Beyond a few dimensions a tree rules little out, so the search settles for the nearest leaves.
_MOST_LEAVES = 32


class Nearest(NamedTuple):
    """A row for each query, nearest first."""

    positions: Ints
    distances: Floats


class Neighbours:
    def __init__(self, points: Floats, count: int) -> None:
        """Finds `count` for each query, or all the points if they are fewer."""
        self._points, self._count = points, min(count, len(points))
        self._leaves = [np.arange(len(points))]
        # For each level from the root down: every node's box, and how each is split.
        self._boxes: list[tuple[Floats, Floats]] = []
        self._splits: list[tuple[Ints, Floats]] = []
        for _ in range(int(math.log2(max(len(points) / max(count, 32), 1)))):
            self._split_leaves()
        self._boxes.append(self._leaf_boxes())

    def _leaf_boxes(self) -> tuple[Floats, Floats]:
        starts = np.cumsum([0, *map(len, self._leaves[:-1])])
        ordered = self._points[np.concatenate(self._leaves)]
        return np.minimum.reduceat(ordered, starts), np.maximum.reduceat(ordered, starts)

    def _split_leaves(self) -> None:
        lows, highs = self._leaf_boxes()
        axes = np.argmax(highs - lows, axis=1)
        halves, values = [], []
        for leaf, axis in zip(self._leaves, axes, strict=True):
            middle = len(leaf) // 2
            ordered = leaf[np.argpartition(self._points[leaf, axis], middle)]
            halves += [ordered[:middle], ordered[middle:]]
            values.append(self._points[ordered[middle], axis])
        self._boxes.append((lows, highs))
        self._splits.append((axes, np.array(values)))
        self._leaves = halves

    def nearest(self, queries: Floats) -> Nearest:
        nodes = np.zeros(len(queries), dtype=np.intp)
        for axes, values in self._splits:
            nodes = 2 * nodes + (queries[np.arange(len(queries)), axes[nodes]] >= values[nodes])
        order = np.argsort(nodes, kind="stable")
        # A crowd of queries in one leaf is taken in parts, to bound the memory.
        is_start = (np.diff(nodes[order], prepend=-1) != 0) | (np.arange(len(order)) % 256 == 0)
        shape = len(queries), self._count
        found = Nearest(np.empty(shape, np.intp), np.empty(shape))
        for start, end in pairwise([*np.flatnonzero(is_start).tolist(), len(order)]):
            progress.report("Finding nearby sales", start / len(order))
            group = order[start:end]
            found.positions[group], found.distances[group] = self._search(
                queries[group], int(nodes[group[0]])
            )
        return found

    def _search(self, queries: Floats, leaf: int) -> Nearest:
        # Their own leaf has enough points, so nothing further off than those can be nearest.
        reach = self._among(queries, self._leaves[leaf]).distances.max() * (1 + 1e-9)
        low, high = queries.min(axis=0), queries.max(axis=0)
        nodes = np.zeros(1, dtype=np.intp)
        for level, (lows, highs) in enumerate(self._boxes):
            if level:
                nodes = np.concatenate([2 * nodes, 2 * nodes + 1])
            gaps = np.maximum(np.maximum(lows[nodes] - high, low - highs[nodes]), 0)
            distances = np.sqrt((gaps**2).sum(axis=1))
            closest = np.argsort(distances, kind="stable")[:_MOST_LEAVES]
            nodes = nodes[closest[distances[closest] <= reach]]
        leaves = [self._leaves[node] for node in {leaf, *nodes.tolist()}]
        return self._among(queries, np.concatenate(leaves))

    def _among(self, queries: Floats, candidates: Ints) -> Nearest:
        squares = np.zeros((len(queries), len(candidates)))
        for own, theirs in zip(queries.T, self._points[candidates].T, strict=True):
            gaps = own[:, None] - theirs
            squares += gaps * gaps
        best = np.argpartition(squares, self._count - 1, axis=1)[:, : self._count]
        squares = np.take_along_axis(squares, best, axis=1)
        order = np.argsort(squares, axis=1)
        positions = candidates[np.take_along_axis(best, order, axis=1)]
        return Nearest(positions, np.sqrt(np.take_along_axis(squares, order, axis=1)))
