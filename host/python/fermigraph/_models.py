"""A function for each model. A pair links with p = 1/(1 + exp((eps - mu)/T)), eps its energy."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike

from fermigraph import _core, options
from fermigraph._call import Call
from fermigraph._core import InputError
from fermigraph._inputs import read
from fermigraph._model import Model
from fermigraph._nodes import Nodes
from fermigraph._tables import energy_columns, is_a, is_labelled, is_path, objects, reals
from fermigraph.options import Count, Distances, Execution, FilePath, ModelLaw, NodeTable


class _Points(Distances, options.Geometry, total=False):
    pass


class _Weights(options.Law, options.Reading, total=False):
    pass


def uniform(
    nodes: Count | None = None,
    *,
    layers: tuple[Count, Count] | None = None,
    probability: float | None = None,
    **keywords: Unpack[ModelLaw],
) -> Model:
    """The random graph G(n, p); bipartite, with the sizes of two `layers` in place of `nodes`.

    Give one of `probability`, `mean_degree` and `mu`.
    """
    return _make("uniform", ModelLaw, keywords, nodes=nodes, layers=layers, probability=probability)


def fitness(
    nodes: Count | None = None,
    *,
    layers: tuple[Count, Count] | None = None,
    fitness: NodeTable | None = None,
    **keywords: Unpack[ModelLaw],
) -> Model:
    """Each node has a fitness phi, and eps = -phi_i - phi_j. Degrees are scale-free.

    Args:
        nodes: Their number, if the fitnesses are to be drawn from Exp(1).
        layers: Instead, the two sizes of a bipartite model.
        fitness: Each node's phi, or its phi_out and phi_in; a DataFrame may have phi and layer.
        **keywords: `temperature`; `mean_degree` or `mu`; `directed`; the model's own `seed`.
    """
    return _make("fitness", ModelLaw, keywords, nodes=nodes, layers=layers, fitness=fitness)


def ring(nodes: Count, **keywords: Unpack[Distances]) -> Model:
    """Nodes on a circle, with eps the steps between them.

    Like `lattice`, `points` and `tree`, it takes `temperature`; `mean_degree` or `mu`; `directed`;
    `fitness`; `cost`, `distance_weight` and `normalize`; and the model's own `seed`.
    """
    return _make("ring", Distances, keywords, nodes=nodes)


def lattice(shape: Sequence[int], *, open: bool = False, **keywords: Unpack[Distances]) -> Model:
    """A grid with the sides `shape`, periodic unless `open`. See `ring` for the keywords."""
    return _make("lattice", Distances, keywords, shape=shape, open=open)


def points(
    nodes: Count | None = None,
    *,
    dimensions: int | None = None,
    positions: NodeTable | None = None,
    **keywords: Unpack[_Points],
) -> Model:
    """Points in space, with eps their distance. See `ring` for the keywords.

    Args:
        nodes, dimensions: For random points on a torus at unit density.
        positions: Instead, each node's coordinates, with a `metric` and, for a torus, a `box`.
    """
    named = {"nodes": nodes, "dimensions": dimensions, "positions": positions}
    return _make("points", _Points, keywords, **named)


def tree(
    nodes: Count | None = None,
    *,
    tree: FilePath | None = None,
    blocks: NodeTable | None = None,
    **keywords: Unpack[Distances],
) -> Model:
    """The leaves of a tree, with eps the height at which they meet. See `ring` for the keywords.

    Args:
        nodes: Their number, in a balanced dendrogram.
        tree: Instead, a Newick file, or its text.
        blocks: Instead, each node's group, or its group, subgroup and so on.
    """
    return _make("tree", Distances, keywords, nodes=nodes, tree=tree, blocks=blocks)


def pairs(
    nodes: Count | None = None, *, energies: Any = None, **keywords: Unpack[ModelLaw]
) -> Model:
    """An energy for each pair.

    Args:
        nodes: Their number, for random energies.
        energies: Instead, a file; a square array, DataFrame or sparse matrix; or a DataFrame of
            source, target and energy. A pair that is absent or at infinity never links.
    """
    return _make("pairs", ModelLaw, keywords, nodes=nodes, energies=energies)


def weights(
    network: Any,
    *,
    map: Literal["fermi", "linear"] | None = None,
    threshold: float | None = None,
    relative_temperature: float | None = None,
    **keywords: Unpack[_Weights],
) -> Model:
    """A weighted network as an ensemble of binary ones.

    Args:
        network: Anything that `fermigraph.network` takes, with weights.
        map: `linear` gives p = w/wmax.
        threshold: The weight that links with p = 1/2, in place of `mu` or `mean_degree`.
        relative_temperature: T over the weights' own temperature; by default 1.
    """
    named = {"map": map, "threshold": threshold, "relative_temperature": relative_temperature}
    with Call(_Weights, keywords, **named) as call:
        weighted = read(network, keywords, weighted=True)
        call.keywords["network"] = weighted._give(call)
        native = _core.make_model(call.job, "weights", call.keywords)
        return Model(native, weighted._nodes, call.inputs)


def load_model(path: FilePath, **keywords: Unpack[Execution]) -> Model:
    """Reads what `Model.save`, `fermigraph fit --output` or `--save-model` wrote."""
    with Call(Execution, keywords, model=path) as call:
        call.give_path("model")
        native = _core.load_model(call.job, call.keywords)
        return Model(native, Nodes(native), call.inputs)


def fit_degrees(
    degrees: ArrayLike | Mapping[Any, int],
    *,
    in_degrees: ArrayLike | Mapping[Any, int] | None = None,
    second_layer: ArrayLike | Mapping[Any, int] | None = None,
    **keywords: Unpack[Execution],
) -> Model:
    """The fitness model with these expected degrees: the soft configuration model.

    Args:
        degrees: Whole numbers; by label, if in a dict, a Series or a networkx view. They are the
            out-degrees if there are `in_degrees`, and the first layer's if there is a
            `second_layer`.
    """
    given = {"degrees": degrees, "in_degrees": in_degrees, "second_layer": second_layer}
    with Call(Execution, keywords) as call:
        if in_degrees is not None and second_layer is not None:
            raise InputError("give only one of in_degrees and second_layer")
        sequences: dict[str, Any] = {name: s for name, s in given.items() if s is not None}
        tables = {
            name: dict(sequence)
            for name, sequence in sequences.items()
            if is_labelled(sequence)
            or is_a(sequence, "networkx.classes.reportviews", "DiDegreeView")
        }
        if tables:
            if len(tables) != len(sequences):
                raise InputError("give both sequences of degrees by label, or neither")
            labels = [*tables["degrees"], *tables.get("second_layer", [])]
            if in_degrees is not None:
                if tables["in_degrees"].keys() != tables["degrees"].keys():
                    raise InputError("degrees and in_degrees need the same labels")
                tables["in_degrees"] = {label: tables["in_degrees"][label] for label in labels}
            sequences = {name: list(table.values()) for name, table in tables.items()}
            call.keywords["labels"] = [str(label) for label in labels]
            call.originals.append(objects(labels))
        for name, sequence in sequences.items():
            call.keywords[name] = values = reals(name, sequence)
            if values.ndim != 1:
                raise InputError(f"{name} needs one number for each node; for a network, use fit")
        native = _core.fit_degrees(call.job, call.keywords)
        return Model(native, Nodes(native, call.originals))


def _make(name: str, kind: type, keywords: Mapping[str, Any], **named: Any) -> Model:
    with Call(kind, keywords, **named) as call:
        call.resolve_seed()
        _give_positions(call)
        call.give_tree()
        call.give_node_table("blocks")
        if "energies" in call.keywords and not call.give_path("energies"):
            call.give_table("energies", energy_columns(call.keywords["energies"]))
        _give_fitness(call)
        native = _core.make_model(call.job, name, call.keywords)
        return Model(native, Nodes(native, call.originals), call.inputs)


def _plain_rows(call: Call, name: str) -> Any:
    """Takes out a table that is a bare array, which need not pass through text."""
    table = call.keywords.get(name)
    if table is None or is_path(table) or is_labelled(table):
        call.give_node_table(name)
        return None
    rows = reals(name, call.keywords.pop(name))
    if rows.ndim > 2 or rows.size == 0:
        raise InputError(f"{name} has the shape {rows.shape}; give a row for each node")
    return rows.reshape(len(rows), -1)


def _give_positions(call: Call) -> None:
    if (rows := _plain_rows(call, "positions")) is not None:
        if call.keywords.setdefault("dimensions", rows.shape[1]) != rows.shape[1]:
            raise InputError("dimensions does not match positions; leave it out")
        call.keywords["coordinates"] = rows.ravel()


def _give_fitness(call: Call) -> None:
    table = call.keywords.get("fitness")
    if isinstance(table, str) and table == "exponential":
        call.keywords.update(fitness=None, exponential_fitness=True)
    elif (rows := _plain_rows(call, "fitness")) is not None:
        if rows.shape[1] > 2:
            raise InputError("fitness needs phi, or phi_out and phi_in, for each node")
        sides = np.ascontiguousarray(rows.T)
        call.keywords.update(zip(("fitness_out", "fitness_in"), sides, strict=False))
