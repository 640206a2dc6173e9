"""The panel of bench."""

from collections.abc import Sequence
from functools import partial

from matplotlib.axes import Axes

from fermigraph._panels import Sheet, color, legend_above
from fermigraph._report import Json


def bench_sheet(report: Json) -> Sheet:
    return Sheet(report["cpu"]["name"], {"speed": partial(_speeds, report["rows"])})


def _speeds(rows: Sequence[Json], axes: Axes) -> None:
    workloads = list(dict.fromkeys(row["workload"] for row in rows))
    for index, device in enumerate(dict.fromkeys(row["device"] for row in rows)):
        own = [row for row in rows if row["device"] == device]
        places = [workloads.index(row["workload"]) for row in own]
        speeds = [row["edges_per_second"] for row in own]
        axes.plot(speeds, places, "o", color=color(index), label=device)
    axes.set_yticks(range(len(workloads)), workloads)
    axes.invert_yaxis()
    axes.grid(axis="y", color="#e5e5e5")
    axes.set(xscale="log", xlabel="edges, draws or events a second")
    legend_above(axes)
