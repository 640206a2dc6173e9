"""One graph, and its forms in other libraries."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fermigraph import _core
from fermigraph._call import Call, in_python_words
from fermigraph._nodes import HasNodes, Nodes

if TYPE_CHECKING:
    import igraph
    import networkx
    import pandas
    import scipy.sparse


@dataclass(frozen=True)
class Reading:
    """A network as the library holds it, and where it came from."""

    native: _core.Network
    path: str | None = None
    seconds: float | None = None


class Network(HasNodes):
    """A simple graph: a sample of a model, or what `fermigraph.network` made of your data."""

    def __init__(self, nodes: Nodes, source: NDArray[np.int32] | Reading) -> None:
        self._nodes = nodes
        self._source = source

    @property
    def edges(self) -> NDArray[np.int32]:
        """A row of two node numbers for each edge, without a copy. An undirected edge has one."""
        return self._source.native.edges if isinstance(self._source, Reading) else self._source

    @property
    def weights(self) -> NDArray[np.float64] | None:
        """One for each edge, without a copy, if the data had them."""
        if not isinstance(self._source, Reading):
            return None
        weights = self._source.native.weights
        return weights if len(weights) else None

    @property
    def notes(self) -> list[str]:
        """What was assumed in reading it."""
        notes = self._source.native.notes if isinstance(self._source, Reading) else []
        return [in_python_words(note) for note in notes]

    def degrees(self) -> NDArray[np.intp]:
        """The number of edges at each node; arcs in plus arcs out, if it is directed."""
        return np.bincount(self.edges.ravel(), minlength=self.nodes)

    def to_scipy(self) -> scipy.sparse.csr_array:
        """The adjacency matrix, in the order of `labels`; symmetric unless it is directed."""
        from scipy.sparse import csr_array

        # A cell's key holds its row above its column, so sorting keys gives the order of CSR.
        ends = self.edges.T
        keys = np.concatenate(
            [
                rows.astype(np.int64) << 32 | columns
                for rows, columns in ([ends] if self.directed else [ends, ends[::-1]])
            ]
        )
        values: NDArray[Any] = np.ones(len(keys), dtype=np.int64)
        if self.weights is not None:
            values = np.resize(self.weights, len(keys))[keys.argsort()]
        keys.sort()
        starts = keys.searchsorted(np.arange(self.nodes + 1) << 32)
        if len(keys) < 2**31:
            starts = starts.astype(np.int32)
        return csr_array((values, keys.astype(np.int32), starts), shape=(self.nodes, self.nodes))

    def to_pandas(self) -> pandas.DataFrame:
        """The columns source and target, which hold labels, and weight if there are weights."""
        import pandas

        ends = self._nodes.named(self.edges)
        frame = pandas.DataFrame(ends, columns=["source", "target"]).infer_objects()
        return frame if self.weights is None else frame.assign(weight=self.weights)

    def to_networkx(self) -> networkx.Graph:
        """A Graph or DiGraph on the labels, with any `weight` and `bipartite` attributes."""
        import networkx

        graph = networkx.DiGraph() if self.directed else networkx.Graph()
        names = self._nodes.names
        if self.layer_sizes:
            graph.add_nodes_from(names[: self.layer_sizes[0]], bipartite=0)
            graph.add_nodes_from(names[self.layer_sizes[0] :], bipartite=1)
        else:
            graph.add_nodes_from(names)
        ends, weights = self._nodes.named(self.edges).T.tolist(), self.weights
        if weights is None:
            graph.add_edges_from(zip(*ends, strict=True))
        else:
            graph.add_weighted_edges_from(zip(*ends, weights.tolist(), strict=True))
        return graph

    def to_igraph(self) -> igraph.Graph:
        """A Graph with any `name`, `weight` and `type` attributes."""
        import igraph

        # igraph would turn an array into a list of lists, which takes seven times as long.
        ends = iter(self.edges.ravel().data)
        graph = igraph.Graph(self.nodes, zip(ends, ends, strict=True), directed=self.directed)
        if self.labels:
            graph.vs["name"] = self.labels
        if self.layer_sizes:
            graph.vs["type"] = [False] * self.layer_sizes[0] + [True] * self.layer_sizes[1]
        if self.weights is not None:
            graph.es["weight"] = self.weights.tolist()
        return graph

    def __repr__(self) -> str:
        weighted = "" if self.weights is None else " weighted"
        return f"<Network: {self._nodes}, {len(self.edges):,}{weighted} edges>"

    def _give(self, call: Call) -> _core.Network:
        """The library's form of this network, with its file named in the report of `call`."""
        if not isinstance(self._source, Reading):
            facts: dict[str, Any] = {
                "nodes": self.nodes,
                "labels": self._nodes.texts,
                "directed": self.directed,
                "first_layer": self.layer_sizes[0] if self.layer_sizes else None,
            }
            return _core.listed_network(call.job, self._source, facts, {})
        if self._source.path is not None:
            call.inputs.append(self._source.path)
        call.keywords["read_seconds"] = self._source.seconds
        return self._source.native
