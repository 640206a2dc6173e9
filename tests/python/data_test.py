"""Networks and tables in, and graphs out."""

import gc
import os
from pathlib import Path

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from cases import KARATE, comparable, labelled_edges, same_graphs

import fermigraph as fg

EDGES = np.array(KARATE.edges)
MATRIX = nx.to_numpy_array(KARATE, nodelist=range(34))


@pytest.mark.parametrize(
    "data",
    [
        KARATE,
        ig.Graph(edges=EDGES.tolist()),
        EDGES,
        EDGES[:, ::-1].astype(np.uint8),
        EDGES.astype(float),
        list(KARATE.edges),
        KARATE.edges,
        EDGES.tolist(),
        MATRIX,
        MATRIX.astype(bool),
        scipy.sparse.csr_array(MATRIX),
        scipy.sparse.coo_matrix(MATRIX),
        pd.DataFrame(MATRIX),
        pd.DataFrame(EDGES),
        pd.DataFrame({"year": 1977, "to": EDGES[:, 1], "from": EDGES[:, 0]}),
        {"source": EDGES[:, 0].tolist(), "target": EDGES[:, 1]},
    ],
)
def test_every_form_gives_one_network(data):
    network = fg.network(data)
    assert (network.nodes, network.directed) == (34, False)
    assert (network.labels, network.weights) == (None, None)
    assert network.edges.tolist() == sorted(sorted(edge) for edge in KARATE.edges)


@pytest.mark.parametrize("directed", [False, True])
def test_labels_weights_and_isolated_nodes_survive_every_round_trip(directed):
    graph = nx.DiGraph() if directed else nx.Graph()
    odd = [("x", 1), 7, 'say "a,b"', "#é", "=1+1", " pad ", "NA"]
    graph.add_weighted_edges_from(zip(odd, odd[1:], [0.1, 2, 1 / 3, 4, 5e-300, 6], strict=False))
    graph.add_node("alone")
    network = fg.network(graph)
    assert network.labels == [*odd, "alone"]
    assert nx.utils.graphs_equal(network.to_networkx(), graph)
    assert np.array_equal(network.to_scipy().toarray(), nx.to_numpy_array(graph))
    assert network.degrees().tolist() == [degree for _, degree in graph.degree]
    for form in (network.to_igraph(), network.to_pandas(), nx.to_pandas_adjacency(graph)):
        assert labelled_edges(fg.network(form, directed=directed)) == labelled_edges(network)
    per_node = fg.stats(graph, per_node=True).per_node
    assert list(per_node.index) == network.labels
    assert list(fg.fit(graph, "uniform").model.sample()[0].to_networkx()) == network.labels


def test_a_frame_is_read_as_its_file_is():
    frame = pd.DataFrame({"origin": list("bacab"), "dest": list("acbab"), "seats": [1, 2, 3, 4, 5]})
    frame.to_csv("flights.csv", index=False)
    keywords = {"directed": True, "columns": ["dest", "origin", "seats"]}
    own, read = fg.stats(frame, **keywords), fg.stats("flights.csv", **keywords)
    assert comparable(own) == comparable(read, "input")
    assert own["self_loops_dropped"] == 2
    assert fg.network(pd.DataFrame({"a": [30, 10], "b": [20, 20]})).labels == [10, 20, 30]
    assert fg.network([(3, 1), (1, 2)]).labels == [1, 2, 3]
    assert "node 0 exists" in fg.network(EDGES + 1).notes[-1]
    assert fg.network([("a", 1), (1, "b")]).labels == [1, "a", "b"]


@pytest.mark.parametrize(
    "labels",
    [
        np.array([5, 6, 2**63 + 1], dtype=np.uint64),
        np.array([5, 6, 10**30]),
        np.array([1.0, 2.5, 1e20]),
        np.array([1, 1.0, "one"], dtype=object),
    ],
)
def test_labels_come_back_as_they_were_given(labels):
    frame = pd.DataFrame({"source": labels[:2], "target": labels[1:], "weight": [5.0, 1.0]})
    assert sorted(map(repr, fg.network(frame).labels)) == sorted(map(repr, labels.tolist()))


def test_a_column_of_reals_may_name_some_of_the_nodes():
    frame = pd.DataFrame({"source": [1, 2], "target": [2.0, 7.0], "tags": [["a"], ["b"]]})
    assert list(map(repr, fg.network(frame).labels)) == ["1", "2", "7.0"]


@pytest.mark.parametrize("directed", [False, True])
def test_a_sample_converts_whatever_the_order_of_its_edges(directed):
    graph = fg.fitness(300, mean_degree=8, directed=directed, seed=1).sample(2, seed=1)[1]
    cells = np.zeros((300, 300), dtype=int)
    cells[tuple(graph.edges.T)] = 1
    cells = cells if directed else cells + cells.T
    matrix = graph.to_scipy()
    assert (matrix.has_canonical_format, matrix.indices.dtype) == (True, np.int32)
    assert np.array_equal(matrix.toarray(), cells)
    assert graph.to_igraph().get_adjacency().data == cells.tolist()
    assert np.array_equal(fg.network(graph.to_igraph()).edges, fg.network(matrix).edges)
    assert gc.isenabled()


def test_each_of_several_networks_is_tested():
    model = fg.uniform(30, probability=0.3)
    model.statistics(2, seed=1, output="both.csv")
    sizes = [len(graph.edges) for graph in model.sample(2, seed=1)]
    for networks in ([fg.network("both.csv", pick=i) for i in (0, 1)], model.stream(2, seed=1)):
        results = fg.test(networks, "degrees, uniform", samples=5, seed=1)["results"]
        assert [result["edges"] for result in results] == np.repeat(sizes, 2).tolist()


def test_an_urn_may_be_described_in_numpys_numbers():
    classes = [{"edges": np.int64(3), "initial": np.float32(2), "weights": "constant:1"}]
    described = fg.urn.sample(steps=50, urn={"classes": classes}, seed=1)
    assert np.array_equal(
        described.draws, fg.urn.sample(steps=50, edges=3, initial=2, seed=1).draws
    )


def test_matrices_tell_their_direction():
    assert fg.network(np.triu(MATRIX)).directed
    assert len(fg.network(np.triu(MATRIX), directed=False).edges) == 78
    assert len(fg.network(MATRIX, directed=True).edges) == 156
    assert fg.network(EDGES, nodes=40).nodes == 40
    weighted = fg.network(np.array([[0, 1, 2.5], [1, 0, 1]]), format="edges")
    assert weighted.weights.tolist() == [3.5]


def test_bipartite_networks():
    graph = nx.davis_southern_women_graph()
    women, events = graph.graph["top"], graph.graph["bottom"]
    shuffled = nx.Graph()
    shuffled.add_nodes_from(sorted(graph.nodes(data=True)))
    shuffled.add_edges_from(graph.edges)
    matrix = nx.bipartite.biadjacency_matrix(graph, women, events)
    network = fg.network(shuffled, bipartite=True)
    assert set(network.labels[:18]) == set(women)
    frame = pd.DataFrame(matrix.toarray(), women, events)
    for form in (network.to_igraph(), network.to_networkx(), frame, network.to_pandas()):
        other = fg.network(form, bipartite=True)
        assert (other.layer_sizes, labelled_edges(other)) == ((18, 14), labelled_edges(network))
    pairs = np.column_stack(matrix.nonzero())
    by_number = [fg.network(form, bipartite=True) for form in (matrix, pairs)]
    assert np.array_equal(by_number[0].edges, by_number[1].edges)
    sample = fg.fit(network).model.sample(seed=1)[0]
    assert fg.stats(sample)["layer_sizes"] == [18, 14]


def expected_degrees(model):
    nodes = range(model.nodes)
    return np.array([[model.probability(i, j) for j in nodes] for i in nodes])


def test_degree_sequences():
    # The fit stops when every degree is right to 1e-6 or better.
    degrees = {f"n{node}": degree for node, degree in KARATE.degree}
    model = fg.fit_degrees(pd.Series(degrees))
    assert model.labels == list(degrees)
    assert expected_degrees(model).sum(1) == pytest.approx(list(degrees.values()), abs=1e-6)
    assert fg.fit_degrees(KARATE.degree).labels == list(KARATE)
    out, into = {"a": 2, "b": 1, "c": 1, "d": 2}, {"d": 1, "c": 2, "b": 2, "a": 1}
    p = expected_degrees(fg.fit_degrees(out, in_degrees=into))
    assert [*p.sum(1), *p.sum(0)] == pytest.approx([2, 1, 1, 2, 1, 2, 2, 1], abs=1e-6)
    model = fg.fit_degrees([2, 1, 2], second_layer=[1, 1, 2, 1])
    assert model.layer_sizes == (3, 4)
    assert expected_degrees(model).sum(1) == pytest.approx([2, 1, 2, 1, 1, 2, 1], abs=1e-6)


def test_tables_of_nodes_in_any_form_give_one_model():
    random = np.random.default_rng(1)
    names = [f"n{i}" for i in range(20)]
    places, phi = random.uniform(-60, 60, (20, 2)), random.exponential(size=20)
    frame = pd.DataFrame(places, names, ["lat", "lon"])
    frame.to_csv("places.csv", index_label="node")
    backwards = pd.Series(phi, names)[::-1]
    law = {"mean_degree": 4, "distance_weight": 1e-3}
    from_arrays = fg.points(positions=places, metric="sphere", fitness=phi, **law)
    for positions, fitness in [
        ("places.csv", backwards),
        (frame, backwards.to_dict()),
        (pd.read_csv("places.csv"), backwards.to_frame("phi")),
        (dict(zip(names, places, strict=True)), phi),
    ]:
        model = fg.points(positions=positions, metric="sphere", fitness=fitness, **law)
        assert model.labels == names
        assert same_graphs(model.sample(3, seed=1), from_arrays.sample(3, seed=1))
    by_id = pd.DataFrame({"ID": [7, 5, 9], "east": [0, 1, 3]})[1:]
    line = fg.points(positions=by_id, metric="euclidean", mu=2)
    assert (line.labels, line.probability(0, 1)) == ([5, 9], 0.5)
    directed = fg.fitness(fitness=[[1, 0], [0, 2]], directed=True, mu=-3)
    assert directed.probability(0, 1) == 0.5


def test_trees_blocks_and_groups():
    assert fg.tree(tree="((a:1,b:1):2,c:3);", mu=1).probability(0, 1) == 0.5
    nested = fg.tree(blocks=[("x", "p"), ("x", "q"), ("y", "p")], mu=1)
    assert (nested.labels, nested.probability(0, 1)) == (None, 0.5)
    clubs = nx.get_node_attributes(nx.karate_club_graph(), "club")
    parts = [{node for node in clubs if clubs[node] == club} for club in set(clubs.values())]
    for groups in (clubs, [clubs[node] for node in range(34)]):
        own = fg.stats(KARATE, statistics="modularity", groups=groups)["statistics"]["modularity"]
        assert own == pytest.approx(nx.community.modularity(KARATE, parts), abs=1e-12)


def test_energies_and_weights():
    energies = np.array([[0, 1, np.inf], [1, 0, 3], [np.inf, 3, 0]])
    rows = pd.DataFrame({"source": [0, 1], "target": [1, 2], "energy": [1, 3]})
    sparse = scipy.sparse.coo_array((rows.energy, (rows.source, rows.target)), shape=(3, 3))
    for form in (energies, rows, sparse, pd.DataFrame(energies, list("abc"), list("abc"))):
        p = expected_degrees(fg.pairs(energies=form, mu=1))
        assert (p[0, 1], p[0, 2], p[1, 2]) == pytest.approx((0.5, 0, 1 / (1 + np.e**2)), abs=1e-12)
    graph = nx.Graph([("a", "b", {"calls": 2}), ("b", "c", {"calls": 8})])
    model = fg.weights(graph, weight="calls", map="linear")
    assert (model.labels, model.probability(0, 1)) == (list("abc"), pytest.approx(0.25, abs=1e-12))


def test_an_event_log_with_dates():
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(np.arange(400)[::-1], "D")
    random = np.random.default_rng(1)
    frame = pd.DataFrame({"edge": random.choice(list("abcd"), 400), "value": random.random(400)})
    for dates in (days, days.tz_localize("UTC")):
        log = frame.set_index(dates.rename("date"))
        log.to_csv("log.csv")
        own, read = (fg.urn.test(events, top=2, seed=1) for events in (log, "log.csv"))
        assert comparable(own) == comparable(read, "input")


def test_arrays_share_the_librarys_memory_and_keep_it_alive():
    model = fg.uniform(300, probability=0.1)
    ensemble = model.sample(3, seed=1)
    edges, copy = ensemble[-1].edges, ensemble[2].edges.copy()
    assert not ensemble.edges.flags.owndata
    assert np.shares_memory(edges, ensemble.edges)
    assert ensemble.to_pandas().query("sample == 2").to_numpy()[:, 1:].tolist() == copy.tolist()
    del ensemble
    gc.collect()
    model.sample(3, seed=2)
    assert np.array_equal(edges, copy)
    empty = fg.uniform(5, probability=0).sample(2)[1]
    assert (empty.to_igraph().vcount(), empty.to_scipy().nnz, len(empty.to_pandas())) == (5, 0, 0)


def test_a_stream_gives_the_same_graphs_in_batches():
    model = fg.fitness(500, mean_degree=10, seed=1)
    run = {"seed": 4, "first_sample": 3, "batch_bytes": 100_000}
    whole = model.sample(20, **run)
    batches = list(model.batches(20, **run))
    assert len(batches) > 2
    assert all(batch.edges.nbytes <= 100_000 for batch in batches)
    for streamed, held in zip(model.stream(20, **run), whole, strict=True):
        assert np.array_equal(streamed.edges, held.edges)
    with pytest.raises(fg.InputError, match="stream"):
        model.sample(1e12)
    assert np.array_equal(next(model.stream(1e12, **run)).edges, whole[0].edges)


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_graphs_pass_through_dlpack(device):
    if device == "cuda" and not fg.devices()["gpus"]:
        pytest.skip("there is no GPU")
    library = np if device == "cpu" else pytest.importorskip("cupy")
    model = fg.fitness(500, mean_degree=10, seed=1)
    kept, held = (
        model.sample(3, seed=1, device=device, keep_on_device=True),
        model.sample(3, seed=1),
    )
    assert kept.device.startswith(device)
    assert np.array_equal(kept.offsets, held.offsets)
    edges = library.from_dlpack(kept.edges)
    assert library.shares_memory(edges, library.from_dlpack(kept.edges))
    del kept
    gc.collect()
    assert (edges.dtype, edges.tolist()) == (np.int32, held.edges.tolist())


def test_a_real_table_of_flights():
    if "FERMIGRAPH_TEST_DATA" not in os.environ:
        pytest.skip("FERMIGRAPH_TEST_DATA is not set")
    path = Path(os.environ["FERMIGRAPH_TEST_DATA"]) / "networks" / "flights-airport.csv"
    own, read = (fg.test(d, directed=True, samples=20, seed=1) for d in (pd.read_csv(path), path))
    assert comparable(own) == comparable(read, "input")
