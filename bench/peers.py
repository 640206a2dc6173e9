"""Times one Python peer on a saved graph, and prints JSON. Each may live in its own environment."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")


def median_seconds(job: Callable[[], T]) -> tuple[float, T]:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        value = job()
        times.append(time.perf_counter() - start)
    return statistics.median(times), value


def clustering(nodes: int, edges: Any) -> dict[str, Any]:
    import igraph  # noqa: PLC0415

    graph = igraph.Graph(n=nodes, edges=edges)
    seconds, value = median_seconds(lambda: graph.transitivity_avglocal_undirected(mode="zero"))
    return {"seconds": seconds, "value": value, "version": igraph.__version__}


def fit(nodes: int, edges: Any) -> dict[str, Any]:
    import graph_tool.generation  # noqa: PLC0415

    degrees = np.bincount(edges.ravel(), minlength=nodes).astype(float)
    groups = np.zeros(nodes, dtype=np.int32)
    total = np.array([[degrees.sum()]])
    seconds, (scale, theta) = median_seconds(
        lambda: graph_tool.generation.solve_sbm_fugacities(groups, total, degrees)
    )
    odds = scale[0, 0] * theta[0] * theta[1]
    version = graph_tool.__version__.split()[0]
    return {"seconds": seconds, "value": odds / (1 + odds), "version": version}


def components(nodes: int, edges: Any) -> dict[str, Any]:
    import networkit  # noqa: PLC0415

    graph = networkit.Graph(nodes)
    graph.addEdges((edges[:, 0].astype(np.uint64), edges[:, 1].astype(np.uint64)))
    seconds, found = median_seconds(lambda: networkit.components.ConnectedComponents(graph).run())
    return {"seconds": seconds, "value": found.numberOfComponents()}


def points(nodes: int, _: Any) -> dict[str, Any]:
    import kagen  # noqa: PLC0415

    radius = (20 / (np.pi * nodes)) ** 0.5
    seconds, graph = median_seconds(lambda: kagen.KaGen().generate_rgg2d(nodes, radius))
    return {"seconds": seconds, "edges": graph.num_edges() // 2}


def blocks(nodes: int, _: Any) -> dict[str, Any]:
    import graph_tool.generation  # noqa: PLC0415

    # As at T = 0.2, a pair inside a block has e^5 times the odds of one across.
    odds = np.where(np.eye(100) == 1, np.exp(5), 1.0)
    odds *= 20 / (odds[0].sum() * nodes / 100)
    groups = np.arange(nodes, dtype=np.int32) % 100
    seconds, graph = median_seconds(
        lambda: graph_tool.generation.generate_maxent_sbm(groups, odds, np.ones(nodes))
    )
    return {"seconds": seconds, "edges": graph.num_edges()}


def time_fifth(job: Callable[[], list[Any]]) -> dict[str, Any]:
    """For a job on a fifth of the nodes, in linear time."""
    start = time.perf_counter()
    edges = job()
    return {"seconds": 5 * (time.perf_counter() - start), "edges": 5 * len(edges)}


def points_log(nodes: int, _: Any) -> dict[str, Any]:
    from girg_sampling import girgs  # noqa: PLC0415

    weights = girgs.generateWeights(nodes // 5, 2.5, seed=1)
    positions = girgs.generatePositions(nodes // 5, 2, seed=2)
    scale = girgs.scaleWeights(weights, 20, 2, 2.0)
    weights = [scale * weight for weight in weights]
    return time_fifth(lambda: girgs.generateEdges(weights, positions, 2.0, seed=3))


def ring_log(nodes: int, _: Any) -> dict[str, Any]:
    from girg_sampling import hypergirgs  # noqa: PLC0415

    radius = hypergirgs.calculateRadius(nodes // 5, 0.75, 0.5, 20)
    radii, angles = hypergirgs.sampleRadiiAndAngles(nodes // 5, 0.75, radius, seed=1)
    return time_fifth(lambda: hypergirgs.generateEdges(radii, angles, 0.5, radius, seed=2))


def fitness_null(nodes: int, edges: Any) -> dict[str, Any]:
    """The fit, and then a tenth of 1,000 samples, whose time is scaled up."""
    import igraph  # noqa: PLC0415

    start = time.perf_counter()
    degrees = np.bincount(edges.ravel(), minlength=nodes)
    values, classes, sizes = np.unique(degrees, return_inverse=True, return_counts=True)
    x = values / np.sqrt(degrees.sum())
    for _ in range(2000):
        terms = x / (1 + np.outer(x, x))
        x = values / np.maximum(terms @ sizes - terms.diagonal(), 1e-300)
    sources, targets = np.triu_indices(nodes, 1)
    odds = x[classes][sources] * x[classes][targets]
    p = odds / (1 + odds)
    fitted = time.perf_counter()
    random = np.random.default_rng(1)
    found = []
    for _ in range(100):
        linked = np.flatnonzero(random.random(len(p)) < p)
        graph = igraph.Graph(n=nodes, edges=np.column_stack((sources[linked], targets[linked])))
        graph.transitivity_avglocal_undirected(mode="zero")
        graph.assortativity_degree()
        found.append(graph.transitivity_undirected())
    seconds = fitted - start + 10 * (time.perf_counter() - fitted)
    return {"seconds": seconds, "transitivity": statistics.mean(found)}


def degrees_null(nodes: int, edges: Any) -> dict[str, Any]:
    """Twenty of 1,000 samples, whose time is scaled up. Their statistics are not timed."""
    import igraph  # noqa: PLC0415
    import networkit  # noqa: PLC0415

    graph = networkit.Graph(nodes)
    graph.addEdges((edges[:, 0].astype(np.uint64), edges[:, 1].astype(np.uint64)))
    seconds, found = 0.0, []
    for _ in range(20):
        start = time.perf_counter()
        drawn = networkit.randomization.GlobalCurveball(graph, 60, False, False).run().getGraph()
        seconds += time.perf_counter() - start
        found.append(igraph.Graph(edges=list(drawn.iterEdges())).transitivity_undirected())
    return {"seconds": 50 * seconds, "transitivity": statistics.mean(found)}


def main() -> None:
    name, path = sys.argv[1:]
    graph = np.load(path)
    jobs = (
        clustering,
        fit,
        components,
        points,
        blocks,
        points_log,
        ring_log,
        fitness_null,
        degrees_null,
    )
    job = {f.__name__: f for f in jobs}[name]
    print(json.dumps(job(int(graph["nodes"]), graph["edges"])))


if __name__ == "__main__":
    main()
