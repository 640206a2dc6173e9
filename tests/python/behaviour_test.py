"""Errors, statistics of the user's own, threads, signals, progress and pickles."""

import ast
import errno
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from cases import KARATE, comparable, same_graphs, squares

import fermigraph as fg

MODEL = fg.fitness(200, temperature=1.5, mean_degree=6, seed=1)
FOR_EVER = 1e13
GAP = pd.DataFrame({"source": ["a", "b", None], "target": ["b", "c", "a"]})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fg.ring(10), "exactly one of mean_degree and mu"),
        (lambda: fg.ring(10.5, mu=1), "nodes is 10.5; use a whole number"),
        (lambda: fg.ring(10, mu=1, temperature=-1), "temperature is -1"),
        (lambda: fg.fitness(fitness=[[1, 2], [3, 4]], mu=0), "add directed=True"),
        (lambda: fg.points(positions={"a": (0, 0), "b": (0, None)}, mu=1), "^positions, row 1: "),
        (lambda: MODEL.sample(0), "samples is 0"),
        (lambda: MODEL.sample(seed=-1), "seed is -1"),
        (lambda: MODEL.sample(threads=0), "threads is 0"),
        (lambda: MODEL.sample(device="gpu"), "device is 'gpu'; use auto"),
        (lambda: MODEL.stream(5, first_sample=3), "needs that run's seed"),
        (lambda: MODEL.statistics(statistics=[lambda graph: 1]), "custom={name: function}"),
        (lambda: MODEL.statistics(convention="gephi"), "use networkx or igraph"),
        (lambda: fg.stats("absent.csv"), "absent.csv: No such file"),
        (lambda: fg.stats({"a": ["b", "c"], "b": ["c", "d"]}), "through networkx.Graph"),
        (lambda: fg.stats([]), "no edge"),
        (lambda: fg.stats(GAP), "^network, row 2: "),
        (lambda: fg.stats([[0, 1], [1, 2]]), "format='edges' or format='matrix'"),
        (lambda: fg.stats([[0, 1], [1, 2], [2, -1]]), "node numbers from 0"),
        (
            lambda: fg.stats([[0, 1], [1, 2], [2, 7]], nodes=4),
            r"\(2, 7\), but nodes go from 0 to 3",
        ),
        (lambda: fg.stats(np.full((4, 4), np.nan)), "use a finite number"),
        (lambda: fg.stats(np.ones((4, 5))), "bipartite=True"),
        (lambda: fg.stats(KARATE, columns=[1, 2]), "columns does not apply to a graph"),
        (lambda: fg.stats(KARATE, groups=[0, 1]), "34 nodes, but groups has 2 rows"),
        (lambda: fg.stats(nx.Graph([(1, "1")])), "names two nodes"),
        (lambda: fg.fit([(0, 1), (1, 0), (1, 2)]), "directed=False or directed=True"),
        (lambda: fg.fit([2, 2, 2]), "fit_degrees"),
        (lambda: fg.fit_degrees([1.5, 1]), "whole numbers"),
        (lambda: fg.weights(KARATE, mu=0), "no weights"),
        (lambda: fg.urn.simulate(steps=10), "one of edges, nodes and urn"),
    ],
)
def test_bad_input_is_a_value_error_that_names_keywords(call, message):
    with pytest.raises(ValueError, match=message) as caught:
        call()
    assert caught.type is fg.InputError
    assert "--" not in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_other_errors_are_the_usual_ones():
    with pytest.raises(TypeError, match="did you mean mean_degree"):
        fg.ring(10, meandegree=2)
    with pytest.raises(TypeError, match="mu is 'low'; use a number"):
        fg.ring(10, mu="low")
    with pytest.raises(TypeError, match="directed is 'no'; use True or False"):
        fg.ring(10, mu=1, directed="no")
    with pytest.raises(IndexError):
        MODEL.sample(2)[2]
    with pytest.raises(OSError, match="cannot write") as caught:
        MODEL.save("/dev/full")
    assert caught.value.errno == errno.ENOSPC


def test_an_input_is_never_overwritten():
    nx.write_edgelist(KARATE, "karate.csv", data=False)
    before = Path("karate.csv").read_text()
    with pytest.raises(fg.InputError, match="also an input"):
        fg.stats(fg.network("karate.csv"), per_node="karate.csv")
    assert Path("karate.csv").read_text() == before
    fg.fit(KARATE, output="null.json")
    with pytest.raises(fg.InputError, match="also an input"):
        fg.test(KARATE, fg.load_model("null.json"), per_node="null.json")


def test_missing_folders_are_made():
    result = MODEL.statistics(2, seed=1)
    result.save("new/result.json")
    result.plot("edges", output="other/edges.png")
    assert fg.load_result("new/result.json").to_dict() == result.to_dict()
    assert Path("other/edges.png").read_bytes().startswith(b"\x89PNG")


def test_a_statistic_of_ones_own_sees_every_sample():
    callers = set()

    def odd_size(graph):
        callers.add(threading.get_ident())
        return len(graph.edges) if len(graph.edges) % 2 else None

    asked = ["edges", "degree_variance", squares, odd_size]
    table = MODEL.statistics(60, seed=1, statistics=asked, per_sample=True, threads=4).per_sample
    assert table["squares"].to_numpy() == pytest.approx(table["degree_variance"], rel=1e-12)
    assert table["odd_size"].equals(table["edges"].where(table["edges"] % 2 == 1))
    assert callers == {threading.get_ident()}


@pytest.mark.parametrize("null", ["degrees", "uniform"])
def test_a_statistic_of_ones_own_is_tested_like_the_librarys(null):
    def count(graph):
        assert set(graph.to_networkx()) == set(families)
        return sum(nx.triangles(graph.to_networkx()).values()) // 3

    families = nx.florentine_families_graph()
    result = fg.test(families, null, samples=60, seed=1, statistics=["triangles", count])
    table = result.to_pandas()
    assert table.loc["count"].equals(table.loc["triangles"])


def test_a_statistic_sees_the_nodes_that_were_tested():
    def degree_of_33(graph):
        return graph.to_networkx().degree[33]

    places = {node: node % 2 for node in range(5, 34)}
    run = {"samples": 5, "seed": 1, "statistics": degree_of_33}
    reordered = fg.fit(nx.relabel_nodes(KARATE, str)).model
    for result in (
        fg.test(KARATE, ["degrees", "distance"], blocks=places, drop_unplaced=True, **run),
        fg.test([KARATE, KARATE.subgraph(places)], **run),
        fg.test(KARATE, ["degrees", reordered], **run),
    ):
        assert list(result.to_pandas().query("statistic != 'edges'")["observed"]) == [17, 17]


def test_what_a_statistic_raises_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        MODEL.statistics(FOR_EVER, custom={"broken": lambda graph: 1 / 0}, threads=4)
    with pytest.raises(TypeError, match="degrees returned ndarray"):
        MODEL.statistics(5, statistics=fg.Network.degrees)
    nested = MODEL.statistics(
        5, seed=1, custom={"own": lambda g: fg.stats(g)["statistics"]["edges"]}
    )
    assert nested["statistics"]["own"]["mean"] == nested["statistics"]["edges"]["mean"]


class Enough(Exception):
    pass


def test_other_threads_run_during_a_call():
    """The call ends only once this thread has run, after it began."""
    began, seen = threading.Event(), threading.Event()

    def progress(stage, fraction):
        began.set()
        if seen.is_set():
            raise Enough(stage, fraction)

    with ThreadPoolExecutor(1) as pool:
        endless = pool.submit(MODEL.statistics, FOR_EVER, progress=progress)
        began.wait()
        assert same_graphs(MODEL.sample(500, seed=1), MODEL.sample(500, seed=1, threads=1))
        seen.set()
        stage, fraction = endless.exception().args
    assert (stage, 0 <= fraction < 1) == ("sampling", True)


def interrupt(stage, fraction):
    os.kill(os.getpid(), signal.SIGINT)


@pytest.mark.parametrize(
    "call",
    [
        lambda **k: MODEL.statistics(FOR_EVER, per_sample="unfinished.csv", **k),
        lambda **k: fg.test(KARATE, samples=FOR_EVER, **k),
        lambda **k: fg.urn.simulate(FOR_EVER, steps=1e4, edges=100, **k),
    ],
)
def test_ctrl_c_stops_an_endless_call(call):
    with pytest.raises(KeyboardInterrupt):
        call(progress=interrupt)
    assert not Path("unfinished.csv").exists()
    assert len(MODEL.sample(2)) == 2


def test_ctrl_c_returns_from_a_stage_that_cannot_stop():
    os.mkfifo("silent")
    with pytest.raises(KeyboardInterrupt):
        fg.network("silent", progress=interrupt)
    Path("silent").write_text("a b\n")


def test_a_long_call_shows_a_bar():
    code = "import fermigraph as fg; fg.ring(1000, mu=3).statistics(1e13, progress=True)"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE) as process:
        bar = process.stderr.read(20)
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.stderr.read()
    assert bar.startswith(b"\rsampling:   0%|")
    assert process.returncode == -signal.SIGINT


def test_everything_pickles_and_prints():
    families = nx.relabel_nodes(nx.florentine_families_graph(), lambda name: (name, 1))
    fitted = fg.fit(families)
    spatial = fg.points(60, fitness="exponential", normalize=True, mean_degree=5, seed=1)
    ensemble = fitted.model.sample(3, seed=1)
    result = fg.test(families, samples=20, seed=1, per_node=True)
    unclear = fg.network([(0, 1, 2.5), (1, 0, 1), (1, 2, 1), (2, 2, 1)], format="edges")
    things = [fitted, spatial, ensemble, result, unclear, ensemble[1]]
    copies = pickle.loads(pickle.dumps(things))
    assert [repr(copy) for copy in copies] == [repr(thing) for thing in things]
    for copy, model in ((copies[0].model, fitted.model), (copies[1], spatial)):
        assert copy.labels == model.labels
        assert comparable(copy.statistics(3, seed=1)) == comparable(model.statistics(3, seed=1))
    assert same_graphs(copies[2], ensemble)
    assert copies[3].per_node.equals(result.per_node)
    assert comparable(fg.stats(copies[4])) == comparable(fg.stats(unclear))
    assert list(copies[5].to_networkx()) == list(families)
    assert repr(fg.ring(1000, mu=2)) == "<Model: ring, 1,000 nodes, undirected, T = 1, mu = 2>"
    assert "p_two_sided" in repr(result)


def test_a_seed_that_was_left_out_is_reported():
    model = fg.fitness(50, mean_degree=4)
    ensemble = model.sample(2)
    again = fg.fitness(50, mean_degree=4, seed=model.seed).sample(2, seed=ensemble.seed)
    assert same_graphs(ensemble, again)
    assert model.sample().seed != ensemble.seed


def test_the_stub_matches_the_module():
    def public(names):
        return {name for name in names if not name.startswith("_")}

    def declared(node):
        named = (getattr(n, "name", None) or n.target.id for n in node.body if is_member(n))
        return public(named)

    def is_member(node):
        return isinstance(node, ast.FunctionDef | ast.ClassDef | ast.AnnAssign)

    stub = ast.parse(Path(fg.__file__).with_name("_core.pyi").read_text())
    assert declared(stub) == public(vars(fg._core))
    for node in stub.body:
        if isinstance(node, ast.ClassDef):
            assert declared(node) == public(vars(getattr(fg._core, node.name)))
