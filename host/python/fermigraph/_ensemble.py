"""Graphs held in memory, end to end."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from fermigraph._network import Network
from fermigraph._nodes import HasNodes, Nodes

if TYPE_CHECKING:
    import pandas

Edges = TypeVar("Edges")


class _Graphs(HasNodes, Generic[Edges]):
    def __init__(
        self, nodes: Nodes, edges: Edges, offsets: NDArray[np.int64], seed: int, first_sample: int
    ) -> None:
        self._nodes = nodes
        self.edges = edges
        self.offsets = offsets
        self.seed = seed
        self.first_sample = first_sample

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __repr__(self) -> str:
        start = f" from number {self.first_sample}" if self.first_sample else ""
        return (
            f"<{type(self).__name__}: {len(self):,} samples{start} of {self._nodes}, "
            f"{self.offsets[-1]:,} edges in all, seed {self.seed}>"
        )


class Ensemble(_Graphs[NDArray[np.int32]]):
    """Samples of a model. `ensemble[i]` is a `Network` that shares its memory.

    Attributes:
        edges: A row of two node numbers for each edge of each graph, as the library wrote them.
        offsets: Graph i is `edges[offsets[i]:offsets[i + 1]]`.
        seed, first_sample: Graph i is sample `first_sample + i` of that seed.
    """

    @overload
    def __getitem__(self, index: int) -> Network: ...
    @overload
    def __getitem__(self, index: slice) -> list[Network]: ...
    def __getitem__(self, index: int | slice) -> Network | list[Network]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no graph {index}; the ensemble holds {len(self)}")
        index %= len(self)
        return Network(self._nodes, self.edges[self.offsets[index] : self.offsets[index + 1]])

    def __iter__(self) -> Iterator[Network]:
        bounds = pairwise(self.offsets.data)
        return (Network(self._nodes, self.edges[start:end]) for start, end in bounds)

    def to_pandas(self) -> pandas.DataFrame:
        """The columns sample, source and target, as `--output edges.csv` writes them."""
        frame = Network(self._nodes, self.edges).to_pandas()
        numbers = self.first_sample + np.arange(len(self))
        frame.insert(0, "sample", np.repeat(numbers, np.diff(self.offsets)))
        return frame


class DeviceEnsemble(_Graphs[Any]):
    """Samples that lie on the device that drew them.

    Attributes:
        edges: Rows of two int32, for `torch.from_dlpack` or `cupy.from_dlpack`, which share its
            memory. It is freed when they and this ensemble are gone.
        offsets: A NumPy array. Graph i is rows `offsets[i]` to `offsets[i + 1]`.
    """

    @property
    def device(self) -> str:
        """`cpu` or `cuda:N`."""
        kind, index = self.edges.__dlpack_device__()
        return "cpu" if kind == 1 else f"cuda:{index}"

    def __reduce__(self) -> str:
        raise TypeError("graphs on a device cannot be pickled; send the model and the seed instead")
