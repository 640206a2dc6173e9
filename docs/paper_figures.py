"""Redraws the figures of both papers.

    python docs/paper_figures.py FOLDER [--trade EVENTS.csv]

Garlaschelli, Ahnert, Fink and Caldarelli (2013) have two figures on graph temperature, and
Caldarelli, Chessa, Crimaldi and Pammolli (2013) two on reinforced urns. Neither paper gives all its
parameters; those of the urns are from urns.md. The urn paper's trade data are not included;
`--trade` takes any log of time, source, target and weight in their place.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Arc

import fermigraph as fg

BLUE, RED, ORANGE = "#0072B2", "#D55E00", "#E69F00"
EDGES, DOMINANT, STEPS = 2500, 1250, 10**6
LAWS = {
    "uniform": ("uniform:0,2", "uniform:0,1.3"),
    "Gaussian": ("gaussian:1,0.5,0,2", "gaussian:0.65,0.325,0,1.3"),
}


def small_world() -> Figure:
    """A ring with mu between the cost of one step and of two: frozen, warm and infinitely hot."""
    nodes = 16
    angles = 2 * np.pi * np.arange(nodes) / nodes
    places = np.column_stack([np.cos(angles), np.sin(angles)])
    figure, panels = pyplot.subplots(1, 3, figsize=(9, 3.3), layout="constrained")
    for axes, temperature, name in zip(panels, (0, 1, np.inf), "01∞", strict=True):
        ring = fg.ring(nodes, distance_weight=0.7, mu=0.8, temperature=temperature)
        graph = ring.sample(seed=1)[0]
        axes.add_collection(LineCollection(list(places[graph.edges]), colors=RED, linewidths=0.8))
        axes.plot(*places.T, "o", color=BLUE)
        axes.set(title=f"T = {name}", aspect="equal")
        axes.axis("off")
    return figure


def draw_dendrogram(axes: Axes, first: int, leaves: int) -> tuple[float, float]:
    """Returns the place of its root. A branching's height is log2 of its leaves."""
    if leaves == 1:
        return first, 0
    left, low = draw_dendrogram(axes, first, leaves // 2)
    right, _ = draw_dendrogram(axes, first + leaves // 2, leaves // 2)
    axes.plot(
        [left, left, right, right], [low, low + 1, low + 1, low], color="black", linewidth=0.8
    )
    return (left + right) / 2, low + 1


def communities() -> Figure:
    """The leaves of a dendrogram form cliques at T = 0, and communities when warm."""
    leaves = 32
    figure, panels = pyplot.subplots(2, 2, figsize=(9, 6), layout="constrained")
    laws = [(temperature, mu) for temperature in (0, 0.45) for mu in (2.5, 3.5)]
    for axes, (temperature, mu), letter in zip(panels.flat, laws, "abcd", strict=True):
        draw_dendrogram(axes, 0, leaves)
        axes.axhline(mu, color=ORANGE, linestyle="--")
        clique = 2 ** int(mu)
        for i, j in fg.tree(leaves, mu=mu, temperature=temperature).sample(seed=1)[0].edges:
            shade = BLUE if i // clique == j // clique else RED
            depth = 1.6 * (j - i) ** 0.5
            axes.add_patch(Arc(((i + j) / 2, 0), j - i, depth, theta1=180, theta2=0, color=shade))
        axes.plot(range(leaves), np.zeros(leaves), "o", color=BLUE, markersize=4)
        axes.set(title=f"({letter}) T = {temperature}, μ = {mu}", ylim=(-4.6, 5.2))
        axes.axis("off")
    return figure


def urn(law: str, classes: int) -> dict[str, Any]:
    higher, lower = LAWS[law]
    if classes == 1:
        return {"edges": EDGES, "initial": 12, "weights": higher, "seed": 1}
    return urn(law, 1) | {"weights": lower, "dominant": DOMINANT, "dominant_weights": higher}


def urn_weights() -> Figure:
    """The weights and the draws of the edges, with a dominant set and without."""
    figure, panels = pyplot.subplot_mosaic("A1\nA2", figsize=(9, 4.2), layout="constrained")
    bins = np.geomspace(10, 3000, 40)
    for classes, shade, name in ((1, BLUE, "one class"), (2, RED, "two classes")):
        for law, marker in zip(LAWS, "o^", strict=True):
            urns = fg.urn.sample(5, steps=STEPS, **urn(law, classes))
            density, _ = np.histogram(urns.weights, bins, density=True)
            middles = np.sqrt(bins[1:] * bins[:-1])[density > 0]
            style = {"color": shade, "fillstyle": "none", "label": f"{name}, {law}"}
            panels["A"].loglog(middles, density[density > 0], marker, **style)
            if law == "uniform":
                axes = panels[str(classes)]
                axes.plot(urns.draws[0] / STEPS, ".", color=shade, markersize=2)
                axes.set(title=name, ylabel="share of the draws", ylim=(0, 0.0016))
    panels["A"].set(xlabel="weight", ylabel="density")
    panels["A"].legend(frameon=False)
    panels["2"].set_xlabel("edge")
    return figure


def dominant_set(trade: Path | None) -> Figure:
    """Delta_f, and the count of edges that the published test does not reject."""
    history = fg.urn.simulate(steps=STEPS, events=True, **urn("uniform", 2)).events
    logs: list[tuple[str, Any, float, str, str]] = [
        ("$t = 10^6$", history, 0.0005, RED, "-."),
        ("$t$ = 250,000", history[:250_000], 0.0005, "black", "--"),
        ("$t$ = 125,000", history[:125_000], 0.0005, "black", ":"),
    ]
    if trade:
        logs.append(("trade", trade, 0.05, BLUE, "-"))
    figure, (upper, lower) = pyplot.subplots(
        2, sharex=True, height_ratios=(1, 2), figsize=(6.5, 6.5), layout="constrained"
    )
    inset = lower.inset_axes((0.1, 0.62, 0.27, 0.3), title="random sets")
    for name, events, alpha, shade, line in logs:
        # Only the paper's curves are drawn, and they need no shuffles.
        paper = fg.urn.detect(events, top=2000, alpha=alpha, resamples=1, seed=1)["paper"]
        label = f"{name}: turns at {paper['turning_point']}"
        ranks = 1 + np.arange(len(paper["no_rejection"]["top"]))
        lower.plot(ranks, paper["no_rejection"]["top"], line, color=shade, label=label)
        if shade != "black":
            inset.plot(ranks, paper["no_rejection"]["random"], line, color=shade)
            delta = paper["delta_f"]
            upper.plot(
                delta["sizes"], delta["values"], "s" if shade == RED else "o", color=shade, ms=4
            )
    for axes in (upper, lower):
        axes.axvline(DOMINANT, color="gray", linewidth=0.6)
    inset.tick_params(labelsize=8)
    upper.set_ylabel(r"$\Delta_f$, in percentage points")
    lower.set(xlabel="rank, or size of the set", ylabel="edges not rejected $N_c$", ylim=(0, 1800))
    lower.legend(frameon=False, loc=(0.63, 0.2), fontsize=8)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description="Redraws the figures of both papers.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trade", type=Path, help="an event log to draw beside the simulations")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    figures = {
        "temperature-1": small_world(),
        "temperature-2": communities(),
        "urns-1": urn_weights(),
        "urns-2": dominant_set(given.trade),
    }
    for name, figure in figures.items():
        figure.savefig(given.folder / f"{name}.png", dpi=100)


if __name__ == "__main__":
    main()
