"""Fits and bipartite models from the command line, against networkx and NumPy."""

import csv
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import scipy.io
from program import result, run

KARATE = "fit karate.txt --null distance --blocks clubs.csv"


@pytest.fixture(autouse=True)
def karate():
    graph = nx.karate_club_graph()
    nx.write_edgelist(graph, "karate.txt", data=False)
    rows = [f"{node},{club}\n" for node, club in graph.nodes(data="club")]
    Path("clubs.csv").write_text("node,group\n" + "".join(reversed(rows)))
    Path("some.csv").write_text("node,group\n" + "".join(rows[1:]))


def test_a_distance_fit_is_reported_saved_and_sampled():
    fit = result(f"{KARATE} --output null.json")
    assert (fit["mu"], fit["temperature"]) == pytest.approx((-0.529655, 0.473617), abs=1e-6)
    assert fit["aic"] == 4 - 2 * fit["log_likelihood"]
    assert fit["residual"] < 1e-9
    assert fit["max_degree_error"] is None
    assert result("expect null.json")["edges"] == pytest.approx(78)
    assert result("sample null.json")["temperature"] == fit["temperature"]


def test_unplaced_nodes_are_dropped_for_any_null():
    for null in ("uniform", "fitness+distance"):
        fit = result(f"fit karate.txt --null {null} --blocks some.csv --drop-unplaced")
        assert (fit["nodes"], fit["edges"]) == (33, 62)
        assert any("16 of the 78 edges" in note for note in fit["notes"])
        assert (fit["max_degree_error"] is None) == (null == "uniform")
        assert sum("left out" in note for note in fit["notes"]) == 1
    test = result("test karate.txt --blocks some.csv --drop-unplaced --samples 5")
    assert test["nodes"] == 33


def test_a_bipartite_fit_expects_every_degree():
    graph = nx.davis_southern_women_graph()
    rows = [f"{woman},{event}\n" for woman in graph.graph["top"] for event in graph[woman]]
    Path("davis.csv").write_text("source,target\n" + "".join(rows))
    fit = result("fit davis.csv --bipartite --output null.json")
    assert fit["log_likelihood"] == pytest.approx(-128.086354, abs=1e-6)
    assert result("expect null.json --per-node nodes.csv")["layer_sizes"] == [18, 14]
    with Path("nodes.csv").open() as file:
        degrees = {row["node"]: float(row["degree"]) for row in csv.DictReader(file)}
    assert degrees == pytest.approx(dict(graph.degree))


def test_a_uniform_bipartite_model_expects_what_one_of_equal_fitnesses_does():
    rows = "".join(f"{node},-0.5,{'ab'[node >= 4]}\n" for node in range(13))
    Path("phi.csv").write_text("node,phi,layer\n" + rows)
    plain = result("expect uniform --layers 4x9 --mu 0 --per-node plain.csv")
    listed = result("expect fitness --fitness phi.csv --mu 0 --per-node listed.csv")
    assert plain["edges"] == pytest.approx(36 / (1 + np.e))
    assert plain["critical_temperature"] == pytest.approx(1 / np.log(5))
    for name in ("edges", "entropy", "triangles", "wedges", "critical_temperature"):
        assert plain[name] == pytest.approx(listed[name])
    tables = [np.loadtxt(name, delimiter=",", skiprows=1) for name in ("plain.csv", "listed.csv")]
    assert tables[0] == pytest.approx(tables[1])


@pytest.mark.parametrize("model", ["--layers 30x30", "--fitness phi.csv"])
def test_bipartite_files_read_back_whole(model):
    rows = "".join(f"n{node},{node % 3},{node // 30}\n" for node in range(60))
    Path("phi.csv").write_text("node,phi,layer\n" + rows)
    job = f"sample fitness {model} --mean-degree 1.5 --seed 1 --statistics edges --output"
    for name in ("g.npz", "g{}.tsv", "g{}.csv", "g.mtx", "g.graphml"):
        result(f"{job} {name}")
    arrays = np.load("g.npz")
    assert list(arrays["layer_sizes"]) == [30, 30]
    matrix = scipy.io.mmread("g.mtx").tocoo()
    assert sorted(zip(matrix.row, matrix.col + 30, strict=True)) == sorted(
        map(tuple, arrays["edges"])
    )
    labels = arrays.get("labels", np.arange(60).astype(str))
    degrees = dict(zip(labels, np.bincount(arrays["edges"].ravel(), minlength=60), strict=True))
    assert 0 in degrees.values()
    for file in ("g0.tsv", "g0.csv", "g.mtx", "g.graphml --bipartite"):
        assert result(f"stats {file} --per-node nodes.csv")["layer_sizes"] == [30, 30]
        with Path("nodes.csv").open() as table:
            read = {row["node"]: int(row["degree"]) for row in csv.DictReader(table)}
        assert read == degrees
        assert set(list(read)[:30]) == set(labels[:30])


@pytest.mark.parametrize(
    ("arguments", "part"),
    [
        ("fit karate.txt --null distance --blocks some.csv", "'0'; add --drop-unplaced"),
        ("fit karate.txt --blocks clubs.csv", "add --null distance"),
        ("fit karate.txt --label-column a", "--label-column has no bearing"),
        ("test karate.txt --metric sphere", "--metric has no bearing"),
        ("test karate.txt --null uniform --cost log", "--cost has no bearing"),
        (f"{KARATE} --output clubs.csv", "also an input"),
        (f"{KARATE} --cost log", "does not apply to trees"),
        ("sample uniform --layers 3x4x5 --mu 0", "two sizes"),
        ("sample uniform --layers 3x4 --mu 0 --directed", "leave out --directed"),
        ("sample fitness --layers 3x4 --nodes 8 --mu 0", "8 nodes"),
        ("sample fitness --layers 3x4 --mean-degree 4", "at most 3.428571"),
        ("sample ring --layers 3x4 --mu 0", "takes no --layers"),
    ],
)
def test_bad_input_says_what_would_work(arguments, part):
    done = run(arguments)
    assert done.returncode == 2
    assert part in done.stderr
