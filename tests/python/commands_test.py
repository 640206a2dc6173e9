"""Each function gives the JSON of its command, for equal seeds."""

import filecmp
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from cases import KARATE, URN, as_options, comparable, same_graphs
from program import result

import fermigraph as fg


@pytest.fixture(autouse=True)
def files(in_empty_folder):
    nx.write_edgelist(KARATE, "karate.txt", data=False)
    nx.write_weighted_edgelist(nx.karate_club_graph(), "weighted.txt")
    random = np.random.default_rng(1)
    places = pd.DataFrame(random.uniform(0, 9, (34, 2)), columns=["x", "y"])
    places.to_csv("places.csv", index_label="node")
    pd.Series(np.arange(34) % 3, name="group").to_csv("groups.csv", index_label="node")
    Path("tree.nwk").write_text("((a:1,b:1):2,(c:2,d:2):1);")


MODELS = [
    ("uniform", {"nodes": 1e2, "probability": 0.1}),
    ("fitness", {"nodes": 200, "temperature": 1.5, "mean_degree": 8, "directed": True}),
    ("ring", {"nodes": 90, "fitness": "exponential", "cost": "log", "distance_weight": 2, "mu": 0}),
    ("points", {"nodes": 80, "dimensions": 3, "normalize": True, "mean_degree": 5}),
    ("points", {"positions": "places.csv", "metric": "torus", "box": 9, "mu": 2}),
    ("tree", {"tree": "tree.nwk", "temperature": float("inf"), "mu": 2}),
    ("tree", {"blocks": "groups.csv", "temperature": 0, "mean_degree": 12}),
    ("pairs", {"nodes": 50, "mean_degree": 4}),
]


@pytest.mark.parametrize(("name", "keywords"), MODELS)
def test_sample_and_expect(name, keywords):
    model = getattr(fg, name)(**keywords, seed=7)
    line = f"{name} {as_options(keywords)} --model-seed 7"
    run = {"samples": 5, "seed": 3, "first_sample": 2, "statistics": "all", "convention": "igraph"}
    printed = result(f"sample {line} {as_options(run)} --output command.npz")
    own = model.statistics(**run, output="python.npz")
    assert comparable(own, "output") == comparable(printed, "output")
    assert filecmp.cmp("python.npz", "command.npz", shallow=False)
    saved = np.load("command.npz")
    ensemble = model.sample(5, seed=3, first_sample=2)
    assert np.array_equal(ensemble.edges, saved["edges"])
    assert np.array_equal(ensemble.offsets, saved["offsets"])
    assert comparable(model.expect()) == comparable(result(f"expect {line}"))


def test_layers_lattice_and_weights():
    bipartite = fg.fitness(layers=(20, 9), mean_degree=3, seed=1).statistics(3, seed=1)
    printed = result("sample fitness --layers 20x9 --mean-degree 3 --samples 3 --seed 1")
    assert comparable(bipartite) == comparable(printed)
    lattice = fg.lattice((4, 5), open=True, mu=1.5).statistics(3, seed=1)
    printed = result("sample lattice --shape 4x5 --open --mu 1.5 --samples 3 --seed 1")
    assert comparable(lattice) == comparable(printed)
    for keywords in ({"threshold": 3, "relative_temperature": 0.5}, {"map": "linear"}):
        printed = result(f"expect weights --network weighted.txt {as_options(keywords)}")
        assert comparable(fg.weights("weighted.txt", **keywords).expect()) == comparable(printed)


@pytest.mark.parametrize("run", [{}, {"samples": 4, "seed": 2, "statistics": ["triangles"]}])
def test_sweep(run):
    model = fg.fitness(60, mean_degree=5, seed=1)
    line = f"sweep fitness --nodes 60 --model-seed 1 --temperature 0,1,inf {as_options(run)}"
    temperatures = [0, 1, np.inf]
    kept = model.sweep(temperatures, **run)
    assert comparable(kept) == comparable(result(f"{line} --mean-degree 5"))
    varied = model.sweep(np.array(temperatures), mu=[-3, -2], **run)
    assert comparable(varied) == comparable(result(f"{line} --mu=-3,-2"))
    assert list(varied.to_pandas()["temperature"]) == [0, 0, 1, 1, np.inf, np.inf]


@pytest.mark.parametrize(
    ("command", "keywords"),
    [
        ("stats", {"statistics": "all", "groups": "groups.csv"}),
        ("stats", {"directed": True, "columns": [2, 1]}),
        ("fit", {}),
        ("fit", {"directed": True}),
        ("fit", {"null": "distance", "positions": "places.csv", "metric": "euclidean"}),
        ("temperature", {"xmin": 2}),
        ("test", {"seed": 5}),
        ("test", {"null": ["degrees", "fitness"], "samples": 50, "seed": 5, "rounds": 20}),
        ("test", {"null": "distance", "blocks": "groups.csv", "samples": 50, "seed": 5}),
    ],
)
def test_commands_on_a_network(command, keywords):
    printed = result(f"{command} karate.txt {as_options(keywords)}")
    assert comparable(getattr(fg, command)(Path("karate.txt"), **keywords)) == comparable(printed)


def test_several_networks_in_one_test():
    own = fg.test(["karate.txt", "weighted.txt"], samples=20, seed=1)
    assert comparable(own) == comparable(
        result("test karate.txt weighted.txt --samples 20 --seed 1")
    )
    assert own.to_pandas().index.names == ["network", "null", "statistic"]
    ensemble = fg.uniform(30, probability=0.3).sample(3, seed=1)
    table = fg.test(ensemble, samples=20, seed=1, statistics="edges").to_pandas()
    assert list(table["observed"]) == list(np.diff(ensemble.offsets))


def test_a_fitted_model_is_the_commands():
    fitted = fg.fit("karate.txt", output="python.json")
    result("fit karate.txt --output command.json")
    assert filecmp.cmp("python.json", "command.json", shallow=False)
    loaded = fg.load_model("command.json")
    assert same_graphs(loaded.sample(4, seed=1), fitted.model.sample(4, seed=1))
    printed = result("test karate.txt --null command.json --samples 30 --seed 1")
    for null in ("command.json", fitted, loaded):
        assert fg.test(KARATE, null, samples=30, seed=1)["statistics"] == printed["statistics"]


def test_temperature_of_values():
    values = np.random.default_rng(1).pareto(1.5, 500) + 1
    frame = pd.DataFrame({"year": 2000, "gdp": values})
    frame.to_csv("gdp.csv", index=False)
    printed = comparable(result("temperature gdp.csv --from fitness --column gdp"), "input")
    for data, column in (("gdp.csv", "gdp"), (frame, "gdp"), (values, None), (frame.gdp, None)):
        own = fg.temperature(data, from_="fitness", column=column)
        assert comparable(own, "input") == printed
    survival = printed["survival"]
    assert survival["count"] == [np.sum(values >= value) for value in survival["value"]]
    assert (survival["count"][0], survival["count"][-1]) == (1, 500)


def test_urns():
    run = URN | {"steps": 2e4, "seed": 1}
    own = fg.urn.simulate(**run, checkpoints=[100], events=True, per_edge=True)
    printed = result(f"urn simulate {as_options(run)} --checkpoints 100 --events log.csv")
    assert comparable(own) == comparable(printed)
    assert own.events.equals(pd.read_csv("log.csv"))
    urns = fg.urn.sample(**run)
    assert np.array_equal(urns.draws[0], own.per_edge["draws"])
    assert urns.weights.sum() == pytest.approx(own.events["weight"].sum(), rel=1e-10)

    analysis = {"top": 30, "resamples": 99, "alpha": 0.1, "gap": 0.2, "step": 5, "seed": 2}
    for command in ("test", "detect"):
        printed = comparable(result(f"urn {command} log.csv {as_options(analysis)}"), "input")
        for events in ("log.csv", own.events):
            assert comparable(getattr(fg.urn, command)(events, **analysis), "input") == printed
    Path("set.csv").write_text("source,target\n0,1\n0,2\n0,3\n")
    replay = {"resimulate": True, "initial": 5, "paper": True, "resamples": 19, "seed": 2}
    printed = result(f"urn test log.csv --set set.csv {as_options(replay)}")
    own = fg.urn.test("log.csv", set=[(0, 1), (0, 2), (0, 3)], **replay)
    assert comparable(own) == comparable(printed)

    power = URN | {"steps": 2000, "samples": 3, "seed": 1, "swap": 2, "resamples": 19}
    assert comparable(fg.urn.power(**power)) == comparable(result(f"urn power {as_options(power)}"))


def test_urns_from_memory():
    Path("seen.csv").write_text("1\n2.5\n7\n")
    classes = {"classes": [{"edges": 5, "weights": "empirical:" + str(Path("seen.csv").resolve())}]}
    from_dict = fg.urn.sample(2, steps=100, urn=classes, seed=1)
    from_values = fg.urn.sample(2, steps=100, edges=5, weights=[1, 2.5, 7], seed=1)
    assert from_dict.weights.shape == (2, 5)
    assert np.array_equal(from_dict.weights, from_values.weights)


def test_merge():
    model = fg.ring(50, mu=2)
    parts = [
        model.statistics(count, seed=1, first_sample=first) for first, count in ((4, 6), (0, 4))
    ]
    parts[0].save("part.json")
    whole = comparable(model.statistics(10, seed=1))
    assert comparable(fg.merge(parts)) == whole
    assert comparable(fg.merge(["part.json", parts[1].to_dict()])) == whole
    with pytest.raises(fg.InputError, match="overlap"):
        fg.merge([parts[0], parts[0]])


def test_devices():
    assert fg.devices().to_dict() == result("devices")
    assert fg.devices()["version"] == fg.__version__
