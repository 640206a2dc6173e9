"""The nodes that a model, its samples and a network are described by."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fermigraph import _core
from fermigraph._tables import objects

Originals: TypeAlias = Sequence[NDArray[Any]]
"""Arrays among whose values are the caller's own labels, of which the library keeps the text."""


def restore_labels(texts: Sequence[str], originals: Originals) -> list[Any]:
    """The objects behind `texts`. If 1 and "1" are both on offer, one kind of column decides."""
    by_kind: dict[str, dict[str, Any]] = {}
    for column in originals:
        kind = column.dtype.kind
        if kind != "f":
            values = (column if kind == "O" else np.unique(column)).tolist()
            by_kind.setdefault(kind, {}).update((str(value), value) for value in values)
    complete = (own for own in by_kind.values() if all(text in own for text in texts))
    own = next(complete, {text: value for own in by_kind.values() for text, value in own.items()})
    return [own.get(text, text) for text in texts]


class Nodes:
    """Labels are fetched only when they are asked for, since a million take time."""

    def __init__(self, native: _core.Model | _core.Network, originals: Originals = ()) -> None:
        self.count = native.nodes
        self.directed = native.directed
        sizes = native.layer_sizes
        self.layer_sizes = None if sizes is None else (sizes[0], sizes[1])
        self.originals = originals
        self._native = native

    @cached_property
    def texts(self) -> list[str]:
        return self._native.labels

    @cached_property
    def labels(self) -> list[Any] | None:
        labels = restore_labels(self.texts, self.originals) if self.texts else []
        return None if labels == list(range(len(labels))) else labels

    @property
    def names(self) -> Sequence[Any]:
        """The labels, or else the numbers."""
        return self.labels or range(self.count)

    def named(self, numbers: NDArray[np.int32]) -> NDArray[Any]:
        return numbers if self.labels is None else objects(self.labels)[numbers]

    def __getstate__(self) -> dict[str, Any]:
        resolved = {"texts": self.texts, "labels": self.labels, "_native": None}
        return vars(self) | resolved | {"originals": [objects(self.labels or [])]}

    def __str__(self) -> str:
        if self.layer_sizes:
            return "{:,} + {:,} nodes, bipartite".format(*self.layer_sizes)
        return f"{self.count:,} nodes, {'directed' if self.directed else 'undirected'}"


class HasNodes:
    _nodes: Nodes

    @property
    def nodes(self) -> int:
        """How many there are. Edges name them by their numbers, from 0."""
        return self._nodes.count

    @property
    def directed(self) -> bool:
        return self._nodes.directed

    @property
    def labels(self) -> list[Any] | None:
        """Each node's label, or None if nodes go by their numbers. Those from a file are text."""
        return self._nodes.labels

    @property
    def layer_sizes(self) -> tuple[int, int] | None:
        """Of a bipartite graph. The nodes of the first layer come first."""
        return self._nodes.layer_sizes
