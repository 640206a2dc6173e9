"""Inputs and comparisons that several tests share."""

import networkx as nx
import numpy as np

KARATE = nx.Graph(nx.karate_club_graph().edges)
URN = {
    "nodes": 12,
    "initial": 5,
    "weights": "uniform:0,1.3",
    "dominant": 20,
    "dominant_weights": "uniform:0,2",
}


def comparable(result, *also_without):
    """A result's JSON without what may differ between runs, at any depth."""

    def strip(value):
        if isinstance(value, list):
            return [strip(each) for each in value]
        if isinstance(value, dict):
            return {k: strip(v) for k, v in value.items() if k not in ("seconds", *also_without)}
        return value

    return strip(result if isinstance(result, dict) else result.to_dict())


def as_options(keywords):
    """The command line's options for Python's keywords."""
    words = []
    for name, value in keywords.items():
        words.append("--" + name.removesuffix("_").replace("_", "-"))
        if value is not True:
            words.append(",".join(map(str, value)) if isinstance(value, list) else str(value))
    return " ".join(words)


def same_graphs(one, other):
    return np.array_equal(one.edges, other.edges) and np.array_equal(one.offsets, other.offsets)


def labelled_edges(network):
    """Each edge by its labels, with its weight, whatever the order of the nodes."""
    pair = tuple if network.directed else frozenset
    rows = network.to_pandas().itertuples(index=False)
    return {pair(row[:2]): row[2] if len(row) > 2 else None for row in rows}


def squares(graph):
    """A statistic that the library has too, as degree_variance."""
    return np.var(graph.degrees())
