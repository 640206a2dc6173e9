"""The keywords that several functions share. One that is None counts as left out."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from fermigraph._network import Network

FilePath: TypeAlias = str | os.PathLike[str]

Count: TypeAlias = int | float
"""A whole number, which may be written 1e6."""

NodeTable: TypeAlias = FilePath | Mapping[Any, Any] | ArrayLike
"""Values for each node: a file; a dict, Series or DataFrame by label; or an array in node order."""

TableOut: TypeAlias = bool | FilePath
"""A table to make: True keeps it in the result, and a path writes it there."""

Statistic: TypeAlias = Callable[["Network"], float]


class Execution(TypedDict, total=False):
    """Where and how a job runs. Nothing here changes its result."""

    device: str
    """`auto` (the default), `cpu`, `cuda` or `cuda:N`."""
    threads: int | None
    """By default, every core."""
    first_gpu: int | None
    """`auto` and `cuda` start from this GPU, counted round the usable ones."""
    batch_bytes: Count | None
    """The memory that one batch should take."""
    progress: bool | Callable[[str, float], object] | None
    """Whether to show a bar after one second: by default, on a terminal or in a notebook. A
    function is called instead with the stage and its finished fraction, ten times a second."""


class Seeding(Execution, total=False):
    """Sample k depends on the model, the seed and k alone."""

    seed: Count | None
    """By default random, and reported."""
    first_sample: Count | None
    """It continues a run, so it needs that run's `seed`."""


class Spreading(TypedDict, total=False):
    """Running on many workers, with the result of a single machine."""

    executor: Executor | None
    """Such as a `ProcessPoolExecutor`, Dask's `client.get_executor()` or an `MPIPoolExecutor`."""
    parts: int | None
    """The number of sample ranges; by default 64."""


class Reading(TypedDict, total=False):
    """How to read a network."""

    directed: bool | None
    """Overrides what the data declare."""
    bipartite: bool
    """Sources and targets, or rows and columns, are two layers. A networkx graph needs the node
    attribute `bipartite`, and an igraph one `type`."""
    columns: Sequence[str | int] | None
    """Source, target and perhaps weight, by name or by position from 1."""
    weight: str | None
    """The edge attribute of a networkx or igraph graph; by default `weight`."""
    nodes: Count | None
    """For an array of edges, if the last nodes are isolated."""
    format: str | None
    """A file's format; or `edges` or `matrix`, for an array that could be either."""
    header: bool | None
    comments: bool | None
    drop_zero_weights: bool
    pick: Count | None
    """The sample to take from a table of several."""


class Statistics(TypedDict, total=False):
    """What to measure in each graph."""

    statistics: str | Statistic | Sequence[str | Statistic] | None
    """Names, or `all`. A function of a `Network` among them goes by its own name."""
    custom: Mapping[str, Statistic] | None
    """Functions of a `Network`, by name. They return NaN or None where undefined."""
    convention: Literal["networkx", "igraph"]
    groups: int | NodeTable | None
    """For modularity: each node's group, or the number of groups to cut a tree into."""


class Law(Execution, total=False):
    """Give one of `mu` and `mean_degree`."""

    temperature: float | None
    """From 0 to infinity; by default 1."""
    mu: float | None
    mean_degree: float | None


class ModelLaw(Law, total=False):
    directed: bool | None
    seed: Count | None
    """Of random fitnesses, positions and pair energies; by default random, and reported."""


class Cost(TypedDict, total=False):
    cost: Literal["linear", "log"] | None
    normalize: bool
    """Divides distances by their mean."""


class Distances(ModelLaw, Cost, total=False):
    """For ring, lattice, points and tree."""

    fitness: NodeTable | None
    """`exponential`, or each node's phi, or its phi_out and phi_in."""
    distance_weight: float | None


class Geometry(TypedDict, total=False):
    """How to read positions."""

    metric: Literal["euclidean", "torus", "sphere"] | None
    """Columns named latitude and longitude imply `sphere`."""
    box: float | Sequence[float] | None
    """The side of a torus, or that of each axis."""
    position_columns: Sequence[str | int] | None
    label_column: str | int | None


class Space(Geometry, Cost, total=False):
    """Where a network's nodes lie, for the nulls with distances."""

    positions: NodeTable | None
    tree: FilePath | None
    """A Newick file, or its text."""
    blocks: NodeTable | None
    drop_unplaced: bool
    """Leaves out the nodes without a place."""
