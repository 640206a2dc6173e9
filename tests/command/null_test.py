"""test and merge, from files."""

import csv
import json

import networkx as nx
import pytest
from program import result, run, without_times
from scipy.stats import binom
from size_study import LEVEL, Sizes, rejections


@pytest.fixture
def karate(tmp_path):
    path = tmp_path / "karate.txt"
    path.write_text("".join(f"n{a} n{b}\n" for a, b in nx.karate_club_graph().edges))
    return path


@pytest.mark.parametrize(
    "study",
    ["degrees", "degrees, directed", "degrees, bipartite", "uniform", "distance", "saved model"],
)
def test_p_values_reject_no_more_than_their_level(tmp_path, study):
    counts = rejections(tmp_path, study, Sizes(nodes=60, networks=120, samples=39))
    assert len(counts) >= 9
    assert binom.sf(max(counts.values()) - 1, 120, LEVEL) > 1e-6 / len(counts)


def test_added_triangles_are_found(tmp_path):
    counts = rejections(tmp_path, "degrees", Sizes(nodes=200, networks=20, samples=39), added=40)
    assert binom.sf(counts["mean_clustering", "p_upper"] - 1, 20, LEVEL) < 1e-6


def test_the_table_marks_the_floor_and_puts_nulls_side_by_side(karate):
    done = run(f"test {karate} --null degrees,uniform,fitness --seed 1")
    assert done.returncode == 0, done.stderr
    assert "1,000 samples" in done.stdout
    assert "0.000999*" in done.stdout
    assert done.stdout.split("z (p_two_sided)")[1].split()[:3] == ["degrees", "uniform", "fitness"]
    assert "--null degrees tests" in done.stderr


def test_several_networks_give_the_results_of_each_alone(karate, tmp_path):
    ring = tmp_path / "ring.txt"
    ring.write_text("".join(f"{i} {(i + 1) % 7}\n" for i in range(7)))
    both = result(f"test {karate} {ring} --seed 3 --samples 50")["results"]
    for path, part in zip((karate, ring), both, strict=True):
        assert without_times(part) == without_times(result(f"test {path} --seed 3 --samples 50"))
    assert both[1]["statistics"]["assortativity"]["observed"] is None
    assert any("all degrees are equal" in note for note in both[1]["notes"])


def test_per_node_results_go_by_label(karate, tmp_path):
    table = tmp_path / "nodes.csv"
    report = result(f"test {karate} --seed 1 --per-node {table}")
    rows = [row for row in csv.DictReader(table.open()) if row["statistic"] == "clustering"]
    expected = nx.clustering(nx.karate_club_graph())
    assert {row["node"]: float(row["observed"]) for row in rows} == pytest.approx(
        {f"n{node}": value for node, value in expected.items()}
    )
    tested = [row for row in rows if row["q"]]
    assert len(tested) == report["per_node"]["statistics"]["clustering"]["tested"] == 33
    assert run(f"test {karate} --per-node {karate}").returncode == 2


def test_merge_gives_the_single_run_and_refuses_another_network(karate, tmp_path):
    def part(name, options):
        (tmp_path / name).write_text(json.dumps(result(f"test {karate} --seed 7 {options}")))
        return tmp_path / name

    a, b = part("a.json", "--samples 30"), part("b.json", "--samples 70 --first-sample 30")
    whole = result(f"test {karate} --seed 7 --samples 100")
    assert without_times(result(f"merge {b} {a}")) == without_times(whole)
    b.write_text(json.dumps(json.loads(b.read_text()), sort_keys=True))
    assert without_times(result(f"merge {b} {a}")) == without_times(whole)
    assert "100 samples" in run(f"merge {a} {b}").stdout
    karate.write_text(karate.read_text().replace("n0 n1\n", "n0 n9\n"))
    refused = run(f"merge {a} {part('c.json', '--samples 70 --first-sample 30')}")
    assert refused.returncode == 2
    assert "input_hash" in refused.stderr
