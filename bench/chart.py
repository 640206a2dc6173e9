"""Draws the ratios that compare.py measured."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure


def draw_chart(rows: list[dict[str, Any]], path: Path) -> None:
    timed = [
        row for row in reversed(rows) if row["peer_seconds"] and "unoptimised" not in row["peer"]
    ]
    places = range(len(timed))
    ratios = [row["peer_seconds"] / row["seconds"] for row in timed]
    figure = Figure(figsize=(8, 1.2 + 0.42 * len(timed)), layout="constrained")
    axes = figure.subplots()
    axes.barh(places, [ratio - 1 for ratio in ratios], left=1, color="#3b7ea1", label="measured")
    for key, color in (("floor", "black"), ("goal", "#e08214")):
        targets = [row[key] for row in timed]
        axes.scatter(targets, places, s=250, color=color, marker="|", label=key, zorder=3)
    for place, (row, ratio) in enumerate(zip(timed, ratios, strict=True)):
        axes.text(1.08 * max(ratio, row["goal"]), place, f"{ratio:.1f}", va="center")
    axes.set_yticks(places, [f"{row['workload']}\n{row['peer']}" for row in timed], fontsize=8)
    axes.set(
        xscale="log",
        xlim=(0.95, 2 * max(*ratios, *(row["goal"] for row in timed))),
        xlabel="times as fast as the peer, on one thread",
    )
    axes.xaxis.set_major_formatter("{x:g}")
    axes.legend(loc="upper right", frameon=False)
    figure.savefig(path, dpi=100)
