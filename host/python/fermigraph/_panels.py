"""What the panels of all results share."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from fermigraph._report import Json, real

Panel: TypeAlias = Callable[[Axes], None]

# After Okabe and Ito, whose colours readers with any colour vision tell apart.
COLORS = ("#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555")
OBSERVED = "#D55E00"
GRAY = "#777777"

_MOST_BARS = 40


@dataclass
class Sheet:
    title: str
    panels: Mapping[str, Panel]
    dull: Collection[str] = ()
    """Panels that are drawn only on request, since nothing varies in them."""


def color(index: int) -> str:
    return COLORS[index % len(COLORS)]


def words(name: str) -> str:
    return name.replace("_", " ")


def titled(report: Json, text: str) -> str:
    return f"{Path(report['input']).name}: {text}" if "input" in report else text


def legend(axes: Axes) -> None:
    axes.legend(fontsize=8, frameon=False)


def legend_above(axes: Axes) -> None:
    axes.legend(fontsize=8, frameon=False, loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0)


def log_scale(axes: Axes, name: str, values: Any) -> None:
    """Logarithmic if the positive values span enough for two powers of ten to be marked."""
    positive = np.asarray(values)[np.asarray(values) > 0]
    if positive.size == 0 or np.floor(np.log10(positive.max())) <= np.ceil(
        np.log10(positive.min())
    ):
        return
    axes.set(**{f"{name}scale": "log"})
    axis: Axis = getattr(axes, f"{name}axis")
    axis.set_minor_formatter(ticker.NullFormatter())


def histogram(axes: Axes, statistic: Json, shade: str, label: str | None = None) -> None:
    """A density, so that nulls with different bins compare. Bars are centred on whole numbers."""
    bins = statistic["histogram"]
    counts, width = np.array(bins["counts"], dtype=float), bins["bin_width"]
    if counts.sum() == 0:
        return
    start = bins["first_bin"] * width
    if statistic["integer"] and width < 1:
        counts = np.bincount(
            np.floor(start % 1 + np.arange(len(counts)) * width).astype(int), counts
        )
        start, width = np.floor(start), 1
    while len(counts) > min(_MOST_BARS, max(12, 2 * counts.sum() ** 0.5)):
        counts, width = np.add.reduceat(counts, np.arange(0, len(counts), 2)), 2 * width
    edges = start + width * np.arange(len(counts) + 1) - (0.5 if statistic["integer"] else 0)
    axes.stairs(
        counts / counts.sum() / width, edges, fill=True, color=shade, alpha=0.65, label=label
    )
    whole = statistic["integer"]
    axes.xaxis.set_major_locator(ticker.MaxNLocator(4, integer=whole, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}" if whole else "{x:.7g}"))
    axes.set_ylabel("density")


def number_table(rows: Mapping[str, str], axes: Axes) -> None:
    """For results that are a few unrelated numbers."""
    axes.axis("off")
    table = axes.table([[words(k), v] for k, v in rows.items()], loc="center", edges="horizontal")
    table.scale(1, 1.5)
    for (_, column), cell in table.get_celld().items():
        cell.set(edgecolor="#cccccc")
        cell.set_text_props(horizontalalignment="right" if column else "left")


def number_text(value: float | str | None, error: float | str | None = None) -> str:
    if value is None:
        return "undefined"
    return f"{real(value):,.7g}" + ("" if error is None else f" ± {real(error):.2g}")
