"""The panels of test."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from fermigraph._graph_panels import is_constant, label_curve
from fermigraph._panels import (
    GRAY,
    OBSERVED,
    Panel,
    Sheet,
    color,
    histogram,
    legend_above,
    titled,
    words,
)
from fermigraph._report import Json, curves_of, real, real_array, scalars_of, tests_of

_MOST_NAMED = 15


def test_sheet(report: Json) -> Sheet:
    tests = tests_of(report)
    networks = list(dict.fromkeys(test.get("input", "") for test in tests))
    nulls = list(dict.fromkeys(test["null"] for test in tests))
    panels: dict[str, Panel] = {}
    dull = []
    for name in dict.fromkeys(name for test in tests for name in scalars_of(test)):
        own = [test for test in tests if name in test["statistics"]]
        one = len(networks) == 1
        panels[name] = (
            partial(_verdict, name, own) if one else partial(_scores, name, own, networks)
        )
        if all(name in t["rules"]["fixed"] or not t["statistics"][name]["defined"] for t in own):
            dull.append(name)
    against = f"the null {Path(nulls[0]).name}" if len(nulls) == 1 else f"{len(nulls)} nulls"
    title = f"{tests[0]['samples']:,} samples of {against}"
    if len(networks) > 1:
        return Sheet(f"{len(networks):,} networks, each with {title}", panels, dull)
    for name in curves_of(tests[0]):
        panels[name] = partial(_bands, name, tests)
        if all(np.nansum(real_array(test["statistics"][name]["sd"])) == 0 for test in tests):
            dull.append(name)
    return Sheet(titled(tests[0], f"{tests[0]['nodes']:,} nodes, {title}"), panels, dull)


def _verdict(name: str, tests: Sequence[Json], axes: Axes) -> None:
    for index, test in enumerate(tests):
        statistic = test["statistics"][name]
        label = Path(test["null"]).name
        if statistic["z"] is not None:
            label += f": z = {real(statistic['z']):z.1f}"
        if statistic["p_two_sided"] is not None:
            label += f", two-sided p = {statistic['p_two_sided']:.2g}"
            label += " (floor)" if statistic["p_at_floor"] else ""
        if statistic["defined"] and is_constant(statistic):
            axes.axvline(statistic["min"], color=color(index), linewidth=5, alpha=0.6, label=label)
        else:
            histogram(axes, statistic, color(index), label)
    observed = tests[0]["statistics"][name]["observed"]
    if observed is not None:
        axes.axvline(observed, color=OBSERVED, linewidth=2, label=f"observed: {observed:,.6g}")
    axes.set_xlabel(words(name), parse_math=False)
    legend_above(axes)


def _scores(name: str, tests: Sequence[Json], networks: Sequence[str], axes: Axes) -> None:
    place = {network: index for index, network in enumerate(networks)}
    for index, null in enumerate(dict.fromkeys(test["null"] for test in tests)):
        own = [test for test in tests if test["null"] == null]
        z = real_array(test["statistics"][name]["z"] for test in own)
        places = [place[test["input"]] for test in own]
        axes.plot(places, z, "o", markersize=4, color=color(index), label=Path(null).name)
    axes.axhline(0, color=GRAY, linewidth=0.8)
    if len(networks) <= _MOST_NAMED:
        names = [Path(network).name for network in networks]
        axes.set_xticks(range(len(networks)), names, rotation=30, horizontalalignment="right")
    else:
        axes.set_xlabel("network")
    axes.set_ylabel(f"z of {words(name)}", parse_math=False)
    legend_above(axes)


def _curve(name: str, test: Json, key: str) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The middles of the bins, and their values; a share of nodes is that of one degree."""
    curve = test["statistics"][name]
    low, high, values = (real_array(curve[k]) for k in ("degree_low", "degree_high", key))
    return np.sqrt(low * high), values / (high - low + 1 if name == "degree_distribution" else 1)


def _bands(name: str, tests: Sequence[Json], axes: Axes) -> None:
    def drawable(values: NDArray[np.float64]) -> NDArray[np.bool_]:
        return values > 0 if name == "degree_distribution" else ~np.isnan(values)

    degrees, observed = _curve(name, tests[0], "observed")
    degrees, observed = degrees[drawable(observed)], observed[drawable(observed)]
    for index, test in enumerate(tests):
        middles, mean = _curve(name, test, "mean")
        shown = drawable(mean) & (middles <= degrees.max(initial=0))
        band = (_curve(name, test, key)[1][shown] for key in ("band_low", "band_high"))
        axes.fill_between(middles[shown], *band, color=color(index), alpha=0.25, linewidth=0)
        label = f"{Path(test['null']).name}: mean and 95% band"
        axes.plot(middles[shown], mean[shown], color=color(index), linewidth=1.2, label=label)
    axes.plot(degrees, observed, "o", markersize=4, color=OBSERVED, label="observed")
    label_curve(axes, name, degrees, observed)
    legend_above(axes)
