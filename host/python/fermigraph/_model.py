"""A model, and all that can be done with one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Literal, Unpack, overload

from fermigraph import _core, options
from fermigraph._call import Call, split_names
from fermigraph._ensemble import DeviceEnsemble, Ensemble
from fermigraph._network import Network
from fermigraph._nodes import HasNodes, Nodes
from fermigraph._results import Result
from fermigraph._spread import spread
from fermigraph._statistics import give_statistics
from fermigraph.options import Count, Execution, FilePath, Seeding, TableOut

_BATCH_BYTES = 1 << 26
_EDGE_BYTES = 8


class _Sweeping(Seeding, options.Statistics, total=False):
    pass


class _Sampling(_Sweeping, options.Spreading, total=False):
    pass


class Model(HasNodes):
    """A probability for every pair of nodes. It is immutable, and threads may share it.

    Make one with `fermigraph.fitness` or another model's function, `fit` or `load_model`.
    """

    def __init__(self, native: _core.Model, nodes: Nodes, inputs: Sequence[str] = ()) -> None:
        self._native = native
        self._nodes = nodes
        self._inputs = inputs

    @property
    def name(self) -> str:
        return self._native.name

    @property
    def temperature(self) -> float | None:
        """None where the probabilities do not determine it, as after a fit to degrees."""
        return self._native.temperature

    @property
    def mu(self) -> float | None:
        """The chemical potential; None where the probabilities do not determine it."""
        return self._native.mu

    @property
    def seed(self) -> int | None:
        """Of its random fitnesses, positions or pair energies, if it has any."""
        return self._native.seed

    def probability(self, source: int, target: int) -> float:
        """Of the edge, or the arc, between two nodes, given by their numbers."""
        if not (0 <= source < self.nodes and 0 <= target < self.nodes):
            raise IndexError(f"there is no pair ({source}, {target}) among {self.nodes} nodes")
        return self._native.probability(source, target)

    def with_law(self, **keywords: Unpack[options.Law]) -> Model:
        """The same nodes and energies at another `temperature`, with a `mu` or a `mean_degree`."""
        with Call(options.Law, keywords) as call:
            native = _core.with_law(call.job, self._native, call.keywords)
        return Model(native, self._nodes, self._inputs)

    @overload
    def sample(
        self, samples: Count = 1, *, keep_on_device: Literal[False] = False, **k: Unpack[Seeding]
    ) -> Ensemble: ...
    @overload
    def sample(
        self, samples: Count = 1, *, keep_on_device: Literal[True], **k: Unpack[Seeding]
    ) -> DeviceEnsemble: ...
    def sample(
        self, samples: Count = 1, *, keep_on_device: bool = False, **k: Unpack[Seeding]
    ) -> Ensemble | DeviceEnsemble:
        """Draws graphs and holds them all, at 8 bytes an edge. It refuses what would not fit.

        Args:
            samples: How many.
            keep_on_device: Leaves the edges where they were drawn, for PyTorch or CuPy. Give
                `device="cuda"` too, since `auto` draws small jobs on the CPU.
            **k: `seed`, `first_sample`, `device`, `threads`, `progress`.
        """
        with Call(Seeding, k, samples=samples) as call:
            call.resolve_seed()
            _, seed, first = _core.samples_of(call.keywords)
            if keep_on_device:
                edges, offsets = _core.sample_on_device(call.job, self._native, call.keywords)
                return DeviceEnsemble(self._nodes, edges, offsets, seed, first)
            edges, offsets = _core.sample(call.job, self._native, call.keywords)
            return Ensemble(self._nodes, edges, offsets, seed, first)

    def batches(
        self, samples: Count, *, keep_on_device: bool = False, **keywords: Unpack[Seeding]
    ) -> Iterator[Any]:
        """The graphs of `sample`, as ensembles of up to `batch_bytes` (64 MiB) or of one graph."""
        with Call(Seeding, keywords, samples=samples, keep_on_device=keep_on_device) as call:
            call.resolve_seed()
            count, _, first = _core.samples_of(call.keywords)
        room = call.keywords.get("batch_bytes", _BATCH_BYTES)
        size = max(1, int(room / _EDGE_BYTES / self._native.work))
        ranges: Iterator[Any] = (
            call.keywords | {"first_sample": first + i, "samples": min(size, count - i)}
            for i in range(0, count, size)
        )
        return (self.sample(**batch) for batch in ranges)

    def stream(self, samples: Count, **keywords: Unpack[Seeding]) -> Iterator[Network]:
        """The graphs of `sample`, one by one, in bounded memory however many there are.

        A graph keeps its batch alive; copy its `edges` to keep them for long.
        """
        return (graph for batch in self.batches(samples, **keywords) for graph in batch)

    def statistics(
        self,
        samples: Count = 1,
        *,
        output: FilePath | None = None,
        per_sample: TableOut = False,
        per_node: TableOut = False,
        **keywords: Unpack[_Sampling],
    ) -> Result:
        """Statistics of an ensemble, as `fermigraph sample` reports them. No graph is kept.

        Args:
            samples: How many graphs.
            output: Also writes them, as .csv, .tsv, .txt, .npz, .mtx or .graphml; with `{}` in
                the name, a file for each.
            per_sample, per_node: True keeps that table in the result; a path writes it.
            **keywords: `statistics` (names, and functions of a graph), `custom`, `convention`,
                `groups`; `seed`, `first_sample`; `device`, `threads`, `progress`; `executor`,
                `parts`. See `fermigraph.options`.
        """
        files = {"output": output, "per_sample": per_sample, "per_node": per_node}
        with Call(_Sampling, keywords, samples=samples, **files) as call:
            call.resolve_seed()
            if "executor" in call.keywords:
                return spread(call, Model.statistics, self)
            call.inputs += self._inputs
            give_statistics(call, self._nodes)
            call.prepare_files("per_sample", "per_node")
            call.keywords["inputs"] = call.inputs
            report = _core.statistics(call.job, self._native, call.keywords)
            return Result(report, call.kept_tables(), [self._nodes])

    def expect(
        self,
        statistics: str | Sequence[str] | None = None,
        *,
        per_node: TableOut = False,
        **keywords: Unpack[Execution],
    ) -> Result:
        """Averages over the whole ensemble, without sampling, as `fermigraph expect` reports them.

        Args:
            statistics: Some of their names, such as `edges`, `entropy` or `triangles`.
            per_node: Each node's expected degree and clustering: True keeps the table in the
                result, and a path writes it.
        """
        statistics = split_names(statistics)
        with Call(Execution, keywords, statistics=statistics, per_node=per_node) as call:
            call.inputs += self._inputs
            call.prepare_files("per_node")
            report = _core.expect(call.job, self._native, call.keywords)
            return Result(report, call.kept_tables(), [self._nodes])

    def sweep(
        self,
        temperature: float | Sequence[float] | None = None,
        *,
        mu: float | Sequence[float] | None = None,
        mean_degree: float | Sequence[float] | None = None,
        samples: Count | None = None,
        output: FilePath | None = None,
        **keywords: Unpack[_Sweeping],
    ) -> Result:
        """A row for each temperature with each mu or mean degree, as `fermigraph sweep` gives.

        What is left out stays as the model was made. Rows hold expectations or, with `samples`,
        the means of any `statistics`. `output` writes them as CSV.
        """
        laws = {"temperature": temperature, "mu": mu, "mean_degree": mean_degree}
        with Call(_Sweeping, keywords, samples=samples, output=output, **laws) as call:
            call.resolve_seed()
            call.inputs += self._inputs
            give_statistics(call, self._nodes)
            if call.keywords["custom"] and samples is None:
                raise _core.InputError("a statistic of your own needs graphs; give samples")
            call.prepare_files("output")
            return Result(_core.sweep(call.job, self._native, call.keywords))

    def save(self, path: FilePath) -> None:
        """Writes JSON, which `load_model` and the command line read. Labels are saved as text."""
        with Call(Execution, {}, path=path) as call:
            call.inputs += self._inputs
            call.prepare_files("path")
            _core.save_model(call.job, self._native, call.keywords)

    def __getstate__(self) -> tuple[bytes, Nodes, Sequence[str]]:
        with Call(Execution, {"progress": False}, path=True) as call:
            call.prepare_files("path")
            _core.save_model(call.job, self._native, call.keywords)
            return call.kept_tables()["path"], self._nodes, self._inputs

    def __setstate__(self, state: tuple[bytes, Nodes, Sequence[str]]) -> None:
        saved, self._nodes, self._inputs = state
        with Call(Execution, {"progress": False}) as call:
            call.give_text("model", saved)
            self._native = _core.load_model(call.job, call.keywords)

    def __repr__(self) -> str:
        law = {"T": self.temperature, "mu": self.mu}
        known = [f"{name} = {value:.7g}" for name, value in law.items() if value is not None]
        seed = [] if self.seed is None else [f"seed {self.seed}"]
        return f"<Model: {', '.join([self.name, str(self._nodes), *known, *seed])}>"
