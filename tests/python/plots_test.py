"""Plots show the numbers of their results. The pictures in the docs show how they look."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from cases import KARATE, URN
from program import run

import fermigraph as fg

MODEL = fg.fitness(2000, temperature=1.5, mean_degree=8, seed=1)


def panels(figure):
    return {axes.get_label(): axes for axes in figure.axes}


def line(axes, label):
    return next(line for line in axes.lines if line.get_label().startswith(label))


def test_a_test_shows_the_null_and_the_observed_value():
    result = fg.test(KARATE, samples=200, seed=1)
    drawn = panels(result.plot())
    assert "edges" not in drawn
    triangles = result["statistics"]["triangles"]
    assert list(line(drawn["triangles"], "observed").get_xdata()) == [45, 45]
    density, ends, _ = drawn["triangles"].patches[0].get_data()
    shares = density * np.diff(ends)
    assert shares.sum() == pytest.approx(1)
    assert ends[0] < triangles["min"] < triangles["max"] < ends[-1]
    # A bar's middle is within half its width of every value in it.
    middle = (shares * (ends[1:] + ends[:-1]) / 2).sum()
    assert abs(middle - triangles["mean"]) <= (ends[1] - ends[0]) / 2

    curve = result.curve("clustering_by_degree").dropna(subset="observed")
    axes = drawn["clustering_by_degree"]
    assert list(line(axes, "observed").get_ydata()) == list(curve["observed"])
    band = axes.collections[0].get_paths()[0].vertices[:, 1]
    assert set(band) == {*curve["band_low"], *curve["band_high"]}


def test_several_networks_show_their_z():
    result = fg.test(fg.ring(30, mu=3).sample(3, seed=1), samples=20, seed=1)
    z = result.to_pandas().query("statistic == 'triangles'")["z"]
    assert list(panels(result.plot())["triangles"].lines[0].get_ydata()) == list(z)


def test_a_sweep_reaches_infinity():
    result = MODEL.sweep([0, 1, 2, np.inf], samples=2, seed=1)
    axes = panels(result.plot("mean_clustering"))["mean_clustering"]
    drawn = [*axes.lines[0].get_ydata(), *axes.lines[1].get_ydata()]
    assert drawn == list(result.to_pandas()["mean_clustering"])
    assert axes.get_xticklabels()[-1].get_text() == "∞"


def test_detect_shows_the_papers_curves():
    events = fg.urn.simulate(steps=2e4, seed=1, events=True, **URN).events
    result = fg.urn.detect(events, top=40, resamples=19, seed=1)
    drawn, paper = panels(result.plot()), result["paper"]
    assert list(drawn["no_rejection"].lines[0].get_ydata()) == paper["no_rejection"]["top"]
    assert line(drawn["delta_f"], "peak").get_xdata()[0] == paper["delta_f"]["peak"]
    assert result.to_pandas().loc["set_test.p_set", "value"] == result["set_test"]["p_set"]


@pytest.mark.parametrize(
    ("make", "panel"),
    [
        (lambda: MODEL.statistics(5, seed=1), "degree_distribution"),
        (lambda: fg.uniform(3, probability=0).statistics(seed=1), "clustering_by_degree"),
        (lambda: fg.ring(20, mu=1).expect(), "values"),
        (lambda: fg.ring(20, mu=1).sweep(mu=[1, 2]), "entropy"),
        (lambda: fg.stats(KARATE), "neighbor_degree_by_degree"),
        (lambda: fg.fit(KARATE), "values"),
        (lambda: fg.test(KARATE, ["degrees", "fitness"], samples=1, seed=1), "transitivity"),
        (lambda: fg.temperature(MODEL.sample(seed=1)[0]), "tail"),
        (lambda: fg.urn.simulate(3, steps=1000, seed=1, **URN), "weight_distribution"),
        (lambda: fg.urn.power(2, steps=1000, seed=1, resamples=19, **URN), "rejections"),
    ],
)
def test_every_result_has_a_plot_and_a_table(make, panel):
    result = make()
    assert panels(fg.load_result(result.to_dict()).plot())[panel].get_children()
    assert len(result.to_pandas()) > 1


def plot(*arguments, **options):
    command = [sys.executable, "-m", "fermigraph", "plot", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def test_the_plot_command():
    printed = run("sample ring --nodes 50 --mu 2 --samples 20 --seed 1 --json").stdout
    done = plot("-", "--statistics", "triangles", "--output", "new/plot.svg", input=printed)
    assert done.returncode == 0, done.stderr
    assert "<!-- triangles -->" in Path("new/plot.svg").read_text()
    done = plot("-", "--output", "plot.png", input="source,target\n")
    assert (done.returncode, "is not a result" in done.stderr) == (2, True)
    done = run("plot result.json --output plot.png")
    assert (done.returncode, "pip install" in done.stderr) == (2, True)
