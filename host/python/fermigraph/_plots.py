"""Draws a result from its JSON alone, so that `fermigraph plot` can too."""

import math
import textwrap
from collections.abc import Callable, Sequence

from matplotlib import pyplot
from matplotlib.figure import Figure

from fermigraph import _bench_panels, _graph_panels, _test_panels, _urn_panels
from fermigraph._call import split_names
from fermigraph._core import InputError
from fermigraph._panels import Sheet
from fermigraph._report import Json
from fermigraph.options import FilePath

_SHEETS: dict[str, Callable[[Json], Sheet]] = {
    "sample": _graph_panels.sample_sheet,
    "stats": _graph_panels.stats_sheet,
    "test": _test_panels.test_sheet,
    "sweep": _graph_panels.sweep_sheet,
    "expect": _graph_panels.expect_sheet,
    "fit": _graph_panels.fit_sheet,
    "temperature": _graph_panels.temperature_sheet,
    "urn simulate": _urn_panels.simulate_sheet,
    "urn power": _urn_panels.power_sheet,
    "urn test": _urn_panels.dominance_sheet,
    "urn detect": _urn_panels.dominance_sheet,
    "bench": _bench_panels.bench_sheet,
}
_PANEL_INCHES = (4.0, 3.0)


def draw(report: Json, names: str | Sequence[str] | None, output: FilePath | None) -> Figure:
    if report["command"] not in _SHEETS:
        raise InputError(f"a result of {report['command']} has nothing to draw")
    sheet = _SHEETS[report["command"]](report)
    names = split_names(names)
    names = names or [name for name in sheet.panels if name not in sheet.dull] or list(sheet.panels)
    if not names:
        raise InputError("this result has nothing to draw; ask for a curve among its statistics")
    for name in names:
        if name not in sheet.panels:
            raise InputError(f"this result has no panel {name}; use {', '.join(sheet.panels)}")

    columns = 2 if len(names) == 4 else min(len(names), 3)
    rows = math.ceil(len(names) / columns)
    scale = 1.5 if len(names) == 1 else 1
    width, height = scale * columns * _PANEL_INCHES[0], scale * rows * _PANEL_INCHES[1]
    figure = pyplot.figure(figsize=(width, height + 0.3), layout="constrained")
    figure.suptitle(textwrap.fill(sheet.title, int(11 * width)), fontsize=11, parse_math=False)
    for index, name in enumerate(names):
        axes = figure.add_subplot(rows, columns, index + 1, label=name)
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=9)
        sheet.panels[name](axes)
    if output is not None:
        figure.savefig(output, dpi=130)
    return figure
