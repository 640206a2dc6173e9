"""The panels of the urn commands."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from fermigraph._panels import (
    GRAY,
    OBSERVED,
    Panel,
    Sheet,
    color,
    legend,
    legend_above,
    log_scale,
    number_table,
    number_text,
    titled,
    words,
)
from fermigraph._report import Json, real, real_array


def _urn_text(report: Json) -> str:
    return (
        f"urn of {report['edges']:,} edges, {report['dominant']:,} dominant; "
        f"{report['samples']:,} samples of {report['steps']:,} steps"
    )


def simulate_sheet(report: Json) -> Sheet:
    panels: dict[str, Panel] = {"weight_distribution": partial(_weights, report)}
    if "edge_means" in report:
        panels["edge_means"] = partial(_draws, report)
    checkpoints = report["checkpoints"]
    if len(checkpoints) > 1:
        panels |= {name: partial(_growth, name, checkpoints) for name in report["statistics"]}
    return Sheet(_urn_text(report), panels)


def _weights(report: Json, axes: Axes) -> None:
    low, high, edges = (
        real_array(report["weight_distribution"][k]) for k in ("low", "high", "edges")
    )
    drawn = low > 0
    weight = np.sqrt(low * high)[drawn]
    density = edges[drawn] / edges.sum() / (high - low)[drawn]
    axes.plot(weight, density, "o", markersize=3.5, color=color(0))
    log_scale(axes, "x", weight)
    log_scale(axes, "y", density)
    axes.set(xlabel="an edge's total weight", ylabel="density")


def _draws(report: Json, axes: Axes) -> None:
    axes.plot(real_array(report["edge_means"]["draws"]) / report["steps"], ".", color=color(0))
    axes.set(xlabel="edge", ylabel="share of the draws", ylim=(0, None))


def _growth(name: str, checkpoints: Sequence[Json], axes: Axes) -> None:
    steps = real_array(point["step"] for point in checkpoints)
    mean, sd = (real_array(p["statistics"][name][k] for p in checkpoints) for k in ("mean", "sd"))
    axes.plot(steps, mean, "o-", markersize=3.5, color=color(0))
    axes.fill_between(steps, mean - sd, mean + sd, color=color(0), alpha=0.25, linewidth=0)
    log_scale(axes, "x", steps)
    axes.set(xlabel="step", ylabel=words(name))


def power_sheet(report: Json) -> Sheet:
    statistics = report["statistics"]
    rejects = {name: s for name, s in statistics.items() if name.endswith("_rejects")}
    rows = {name: number_text(s["mean"], s["sd"]) for name, s in statistics.items()}
    rows = {"statistic": "mean ± sd"} | rows
    panels: dict[str, Panel] = {"values": partial(number_table, rows)}
    if not rejects:
        return Sheet(_urn_text(report), panels)
    panels["rejections"] = partial(_rejections, rejects, report["alpha"])
    return Sheet(_urn_text(report), panels, ["values"])


def _rejections(rejects: Json, alpha: float, axes: Axes) -> None:
    shares = [real(s["mean"]) for s in rejects.values()]
    errors = [real(s["sd"]) / max(1, s["defined"]) ** 0.5 for s in rejects.values()]
    names = [name.removesuffix("_rejects") for name in rejects]
    axes.barh(names, shares, xerr=errors, color=color(0), alpha=0.65)
    axes.axvline(alpha, color=OBSERVED, label=f"level {alpha:g}")
    axes.invert_yaxis()
    axes.set(xlabel="share of samples that reject, with its standard error", xlim=(0, None))
    legend_above(axes)


def dominance_sheet(report: Json) -> Sheet:
    title = f"{report['events']:,} events on {report['edges']:,} edges"
    if report["model_fits"] is False:
        title += "; the model does not fit, so no core is claimed"
    else:
        title += "; {:,} to {:,} are dominant".format(*report["size"])
    paper = report["paper"]
    panels = {"no_rejection": partial(_no_rejection, paper), "delta_f": partial(_delta_f, paper)}
    return Sheet(titled(report, title), panels)


def _no_rejection(paper: Json, axes: Axes) -> None:
    curves = paper["no_rejection"]
    ranks = np.arange(1, len(curves["top"]) + 1)
    axes.plot(ranks, curves["top"], color=color(0), label="heaviest edges")
    axes.plot(ranks, real_array(curves["random"]), "--", color=GRAY, label="random sets")
    _mark(axes, "turning point", paper["turning_point"])
    axes.set(xlabel="rank", ylabel="edges not rejected $N_c$")


def _delta_f(paper: Json, axes: Axes) -> None:
    curve = paper["delta_f"]
    axes.plot(curve["sizes"], real_array(curve["values"]), "o-", markersize=3, color=color(0))
    _mark(axes, "peak", curve["peak"])
    axes.set(xlabel="size of the set", ylabel=r"$\Delta_f$, in percentage points")


def _mark(axes: Axes, name: str, place: int | None) -> None:
    if place is not None:
        axes.axvline(place, color=OBSERVED, linewidth=1, label=f"{name}: {place:,}")
    if axes.get_legend_handles_labels()[0]:
        legend(axes)
