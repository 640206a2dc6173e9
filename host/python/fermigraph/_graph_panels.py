"""The panels of the commands on graphs."""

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
    histogram,
    legend,
    log_scale,
    number_table,
    number_text,
    titled,
    words,
)
from fermigraph._report import (
    Json,
    curves_of,
    expectations_of,
    real,
    real_array,
    scalars_of,
    swept_of,
)

_CURVE_AXES = {
    "degree_distribution": "share of nodes $P(k)$",
    "clustering_by_degree": "clustering $c(k)$",
    "neighbor_degree_by_degree": "neighbours' degree $k_{nn}(k)$",
}
_LAW_AXES = {"temperature": "temperature $T$", "mu": "μ", "target_mean_degree": "mean degree"}
_MOST_POINTS = 60


def _model_text(report: Json) -> str:
    known = [("T", report.get("temperature")), ("μ", report.get("mu"))]
    law = "".join(f", {name} = {real(value):.4g}" for name, value in known if value is not None)
    return f"{report['model']} model, {report['nodes']:,} nodes{law}"


def is_constant(statistic: Json) -> bool:
    return bool(statistic["defined"] == 0 or statistic["min"] == statistic["max"])


def sample_sheet(report: Json) -> Sheet:
    scalars = scalars_of(report)
    panels: dict[str, Panel] = {name: partial(_spread, name, s) for name, s in scalars.items()}
    dull = [name for name, statistic in scalars.items() if is_constant(statistic)]
    if "edges" in scalars:
        dull.append("mean_degree")  # The same picture.
    title = f"{_model_text(report)}; {report['samples']:,} samples"
    return Sheet(title, _curve_panels(report, color(0)) | panels, dull)


def stats_sheet(report: Json) -> Sheet:
    rows = {name: number_text(value) for name, value in scalars_of(report).items()}
    curves = _curve_panels(report, OBSERVED)
    panels = curves | ({"values": partial(number_table, rows)} if rows else {})
    return Sheet(titled(report, f"{report['nodes']:,} nodes"), panels, ["values"] if curves else [])


def _spread(name: str, statistic: Json, axes: Axes) -> None:
    histogram(axes, statistic, color(0))
    axes.set_xlabel(words(name))
    axes.set_title(f"mean {real(statistic['mean']):,.6g}, sd {real(statistic['sd']):,.3g}", size=9)


def _curve_panels(report: Json, shade: str) -> dict[str, Panel]:
    return {name: partial(_curve, name, c, shade) for name, c in curves_of(report).items()}


def _curve(name: str, curve: Json, shade: str, axes: Axes) -> None:
    degree, value, nodes = (real_array(curve[key]) for key in ("degree", "value", "nodes"))
    if len(degree) > _MOST_POINTS and degree.max() > 20 * max(1, degree.min()):
        # A heavy tail has few nodes at each degree, so its degrees are pooled.
        ends = np.unique(np.geomspace(1, degree.max() + 1, _MOST_POINTS).round())
        pooled = np.histogram(degree, ends, weights=nodes)[0]
        with np.errstate(invalid="ignore"):
            if name == "degree_distribution":
                value = np.histogram(degree, ends, weights=value)[0] / np.diff(ends)
            else:
                value = np.histogram(degree, ends, weights=value * nodes)[0] / pooled
        degree, value = np.sqrt(ends[:-1] * (ends[1:] - 1))[pooled > 0], value[pooled > 0]
    axes.plot(degree, value, "o", markersize=3.5, color=shade)
    label_curve(axes, name, degree, value)


def label_curve(axes: Axes, name: str, degrees: object, values: object) -> None:
    log_scale(axes, "x", degrees)
    if axes.get_xscale() == "log":
        log_scale(axes, "y", values)
    axes.set(xlabel="degree $k$", ylabel=_CURVE_AXES.get(name, words(name)))


def sweep_sheet(report: Json) -> Sheet:
    rows = report["rows"]
    names = swept_of(rows[0])
    dull = [name for name in names if len({row[name] for row in rows}) == 1]
    if "mean_degree" in names:
        dull.append("edges")  # The same picture.
    if "target_mean_degree" in rows[0]:
        dull.append("mean_degree")
    means = f"; means and sd of {report['samples']:,} samples" if "samples" in report else ""
    panels = {name: partial(_sweep, name, rows) for name in names}
    return Sheet(_model_text(report) + means, panels, dull)


def _sweep(name: str, rows: Sequence[Json], axes: Axes) -> None:
    """Rows run through the mus or mean degrees at each temperature in turn."""
    temperatures = list(dict.fromkeys(row["temperature"] for row in rows))
    level = "target_mean_degree" if "target_mean_degree" in rows[0] else "mu"
    across = "temperature" if len(temperatures) > 1 else level
    lines = len(rows) // len(temperatures) if across == "temperature" else 1
    places = real_array(row[across] for row in rows)
    finite = places[np.isfinite(places)]
    low, high = (finite.min(), finite.max()) if finite.size else (0, 0)
    beyond = high + 0.15 * (high - low or 1)  # Where infinity is drawn.
    for line in range(lines):
        own = sorted(rows[line::lines], key=lambda row: real(row[across]))
        x, y = real_array(row[across] for row in own), real_array(row[name] for row in own)
        spread = real_array(row.get("sd", row["errors"]).get(name, 0) for row in own)
        label = f"{_LAW_AXES[level]} = {real(own[0][level]):.4g}"
        near = np.isfinite(x)
        axes.plot(x[near], y[near], "o-", markersize=3.5, color=color(line), label=label)
        band = (y - spread)[near], (y + spread)[near]
        axes.fill_between(x[near], *band, color=color(line), alpha=0.25, linewidth=0)
        far = x == np.inf
        axes.errorbar([beyond] * far.sum(), y[far], spread[far], fmt="o", ms=3.5, color=color(line))
    if (places == np.inf).any():
        ticks = [tick for tick in axes.get_xticks() if low <= round(tick, 12) <= high]
        axes.set_xticks([*ticks, beyond], [*(f"{tick:g}" for tick in ticks), "∞"])
    values = real_array(row[name] for row in rows)
    if (values > 0).all():
        log_scale(axes, "y", values)
    axes.set(xlabel=_LAW_AXES[across], ylabel=words(name))
    if lines > 1:
        legend(axes)


def expect_sheet(report: Json) -> Sheet:
    errors = report["errors"]
    rows = {name: number_text(report[name], errors.get(name)) for name in expectations_of(report)}
    return Sheet(_model_text(report), {"values": partial(number_table, rows)})


def fit_sheet(report: Json) -> Sheet:
    names = ("edges", "temperature", "mu", "log_likelihood", "aic", "residual", "max_degree_error")
    rows = {name: number_text(report[name]) for name in names if report.get(name) is not None}
    title = titled(report, f"{report['nodes']:,} nodes, fit of the null {report['null']}")
    return Sheet(title, {"values": partial(number_table, rows)})


def temperature_sheet(report: Json) -> Sheet:
    known = report["temperature"]
    verdict = "no temperature from the exponent" if known is None else f"T = {known:.3g}"
    if report.get("fitted_temperature") is not None:
        verdict += f"; fitted T = {report['fitted_temperature']:.3g}"
    return Sheet(titled(report, verdict), {"tail": partial(_tail, report)})


def _tail(report: Json, axes: Axes) -> None:
    values, counts = (real_array(report["survival"][key]) for key in ("value", "count"))
    axes.loglog(values, counts / report["values"], "o", markersize=3.5, color=OBSERVED)
    # The integer law is close to the continuous one from half a step lower.
    shift = 0.5 if report["from"] == "degrees" else 0
    x = np.geomspace(report["xmin"], values.max(), 50)
    law = ((x - shift) / (report["xmin"] - shift)) ** (1 - report["exponent"])
    label = f"exponent {report['exponent']:.3g} ± {report['standard_error']:.2g}"
    axes.loglog(x, law * report["tail_size"] / report["values"], color=color(0), label=label)
    axes.axvline(report["xmin"], color=GRAY, linestyle=":", label=f"xmin = {report['xmin']:.4g}")
    axes.set(xlabel=report["from"].removesuffix("s") if report["from"] != "fitness" else "fitness")
    axes.set_ylabel("share that are as large")
    legend(axes)
