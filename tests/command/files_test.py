"""Files to and from other programs, and failures that must lose nothing."""

import csv
import gzip
import os
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pytest
import scipy.io
from program import command, result, run


def degrees_in(arguments):
    report = result(f"stats {arguments} --per-node nodes.csv")
    with Path("nodes.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    key = "out_degree" if report["directed"] else "degree"
    return report, {row["node"]: int(row[key]) for row in rows}


def as_igraph(graph):
    converted = igraph.Graph.from_networkx(graph, vertex_attr_hashable="name")
    converted.vs["label"] = converted.vs["id"] = converted.vs["name"]
    return converted


def write_igraph_gml(graph, path):
    converted = as_igraph(graph)
    del converted.vs["id"]
    converted.write_gml(path)


WRITERS = {
    "networkx.gml": nx.write_gml,
    "networkx.graphml": nx.write_graphml,
    "networkx.net": nx.write_pajek,
    "networkx.gml.gz": nx.write_gml,
    "igraph.gml": write_igraph_gml,
    "igraph.graphml": lambda graph, path: as_igraph(graph).write_graphml(path),
    "igraph.net": lambda graph, path: as_igraph(graph).write_pajek(path),
}


def random_graph(directed):
    graph = nx.gnm_random_graph(30, 50, seed=1, directed=directed)
    graph.add_node(30)
    for i, edge in enumerate(graph.edges):
        graph.edges[edge]["weight"] = 0.5 + i
    return graph


def degrees_of(graph):
    return dict(graph.out_degree if graph.is_directed() else graph.degree)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("name", WRITERS)
def test_files_from_networkx_and_igraph_open_without_options(name, directed):
    graph = nx.relabel_nodes(random_graph(directed), lambda node: f"Köln {node}")
    WRITERS[name](graph, name)
    report, degrees = degrees_in(name)
    assert (report["directed"], report["weighted"]) == (directed, True)
    assert degrees == degrees_of(graph)


@pytest.mark.parametrize("directed", [False, True])
def test_matrices_from_scipy_and_numpy_open_without_options(directed):
    graph = random_graph(directed)
    sparse = nx.to_scipy_sparse_array(graph)
    symmetry = "general" if directed else "symmetric"
    scipy.io.mmwrite("sparse.mtx", sparse, symmetry=symmetry)
    scipy.io.mmwrite("dense.mtx", sparse.toarray(), symmetry=symmetry)
    np.savetxt("dense.txt", sparse.toarray())
    for name in ("sparse.mtx", "dense.mtx", "dense.txt"):
        report, degrees = degrees_in(name)
        assert (report["directed"], report["repeats_merged"]) == (directed, 0)
        assert list(degrees.values()) == list(degrees_of(graph).values())


@pytest.mark.parametrize("direction", ["", "--directed"])
def test_written_graphs_open_in_networkx_igraph_and_scipy(direction):
    labels = [f"<東 \"{i}\" 'é'>" for i in range(40)]
    with Path("fitness.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("node", "phi"), *((label, 0) for label in labels)])
    job = f"sample fitness --fitness fitness.csv --mean-degree 1 --seed 5 {direction}"
    for name in ("g.npz", "g.mtx", "g.graphml"):
        result(f"{job} --output {name}")
    expected = np.zeros((40, 40))
    expected[*np.load("g.npz")["edges"].T] = 1
    expected += 0 if direction else expected.T
    assert expected.any()
    assert not (expected + expected.T).any(axis=0).all()

    assert (scipy.io.mmread("g.mtx").toarray() == expected).all()
    graph = nx.read_graphml("g.graphml")
    assert list(graph) == labels
    assert (nx.to_numpy_array(graph) == expected).all()
    other = igraph.Graph.Read_GraphML("g.graphml")
    assert other.vs["id"] == labels
    assert other.get_adjacency().data == expected.tolist()


def test_standard_input_takes_any_format_and_gzip():
    text = b"*Vertices 3\n*Arcs\n1 2\n"
    done = subprocess.run(
        command("stats -"), input=gzip.compress(text), capture_output=True, check=True
    )
    assert b"3 nodes, 1 edge, directed" in done.stdout


def test_a_bipartite_network_is_reported_and_fitted():
    report = result("stats - --bipartite", input="1 1\n1 2\n2 3\n")
    assert (report["nodes"], report["layer_sizes"]) == (5, [2, 3])
    assert result("fit - --bipartite", input="1 1\n1 2\n2 3\n")["layer_sizes"] == [2, 3]


def test_a_file_on_standard_input_is_not_overwritten():
    Path("net.csv").write_text("1,2\n")
    with Path("net.csv").open() as file:
        done = run("stats - --per-node net.csv", stdin=file)
    assert done.returncode == 2
    assert Path("net.csv").read_text() == "1,2\n"


def test_a_closed_pipe_is_reported():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command("devices"), stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert done.returncode == 1
    assert b"cannot write the result" in done.stderr


@pytest.mark.parametrize("extension", ["csv", "npz", "mtx", "graphml"])
def test_a_full_disk_is_reported(extension):
    Path(f"g.{extension}").symlink_to("/dev/full")
    done = run(f"sample uniform --nodes 100 --probability 0.1 --output g.{extension}")
    assert done.returncode == 1
    assert "No space left" in done.stderr


def test_a_failed_write_says_how_to_go_on():
    Path("g5000.tsv").symlink_to("/dev/full")
    job = "sample uniform --nodes 9 --probability 0.5 --threads 1 --seed 1 --first-sample 4900"
    done = run(job + " --samples 200 --output g{}.tsv")
    assert done.returncode == 1
    first, count = map(
        int, re.search(r"--first-sample (\d+) --samples (\d+)", done.stderr).groups()
    )
    assert 4900 < first <= 5000
    assert first + count == 5100
    assert all(Path(f"g{k}.tsv").exists() for k in range(4900, first))


def test_an_interrupted_job_goes_on_as_it_says():
    job = "sample uniform --nodes 20 --probability 0.3 --statistics edges --device cpu"
    with subprocess.Popen(
        command(job + " --samples 1e5 --output out/g{}.mtx"),
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        while not Path("out/g100.mtx").exists() and process.poll() is None:
            time.sleep(0.001)
        process.send_signal(signal.SIGINT)
        message = process.communicate()[1]
    assert process.returncode == -signal.SIGINT
    advice = re.search(r"(--seed \d+) --first-sample (\d+) --samples (\d+)", message)
    seed, first = advice[1], int(advice[2])
    assert first + int(advice[3]) == 100_000
    names = {path.name for path in Path("out").iterdir()}
    assert names >= {f"g{k}.mtx" for k in range(first)}
    assert all(name.endswith(".mtx") for name in names)
    result(f"{job} {seed} --first-sample 100 --output again.mtx")
    assert Path("again.mtx").read_text() == Path("out/g100.mtx").read_text()


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


@pytest.mark.parametrize(
    "text",
    [
        "# Nodes: 2000000000 Edges: 1\n0 1\n",
        "% bip unweighted\n% 1 2000000000 5\n1 1\n",
        "%%MatrixMarket matrix coordinate pattern general\n2000000000 2000000000 1\n1 2\n",
        "%%MatrixMarket matrix array real general\n1000000 1000000\n1\n",
        "*Vertices 2000000000\n*Edges\n1 2\n",
        "2000000000 2000000000 0\n2\n1\n",
    ],
)
def test_absurd_sizes_are_refused_in_a_gigabyte(text):
    if "AddressSanitizer" in run("--help", env=os.environ | {"ASAN_OPTIONS": "help=1"}).stderr:
        pytest.skip("the address sanitizer cannot start under a limit on address space")
    metis = "--format metis" if text[0].isdigit() else ""
    done = run(f"stats - {metis}", input=text, preexec_fn=limit_memory, timeout=10)
    assert done.returncode == 2
    assert re.search(r"standard input:\d: ", done.stderr)
