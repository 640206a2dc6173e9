"""The JSON of a result, as pandas frames."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas

from fermigraph._nodes import Nodes, restore_labels
from fermigraph._report import (
    Json,
    curves_of,
    expectations_of,
    real,
    scalars_of,
    swept_of,
    tests_of,
)

_COLUMNS = ("observed", "mean", "sd", "min", "max", "z", "p_lower", "p_upper", "p_two_sided")
_NOT_VALUES = ("version", "command", "notes", "seconds")


def main_table(report: Json) -> pandas.DataFrame:
    match report["command"]:
        case "sample" | "test" | "urn simulate" | "urn power":
            return _for_each_test(report, _distributions)
        case "stats":
            return _values(scalars_of(report))
        case "expect":
            names = expectations_of(report)
            table = _values({name: real(report[name]) for name in names})
            return table.assign(error=[real(report["errors"].get(name, 0)) for name in names])
        case "sweep":
            return pandas.DataFrame([_sweep_row(row) for row in report["rows"]])
        case "bench":
            return pandas.DataFrame(report["rows"])
        case "devices":
            gpus = {f"cuda:{gpu['index']}": gpu for gpu in report["gpus"]}
            return pandas.DataFrame.from_dict({"cpu": report["cpu"], **gpus}, orient="index")
    flat = pandas.json_normalize({k: v for k, v in report.items() if k not in _NOT_VALUES}).iloc[0]
    return _values({name: value for name, value in flat.items() if not isinstance(value, list)})


def curve_table(report: Json, name: str) -> pandas.DataFrame:
    def table(result: Json) -> pandas.DataFrame:
        curves = curves_of(result)
        if name not in curves:
            raise KeyError(
                f"this result has no curve {name!r}; it has {', '.join(curves) or 'none'}"
            )
        columns = {k: v for k, v in curves[name].items() if k not in ("sum", "bins")}
        frame = pandas.DataFrame(columns).apply(pandas.to_numeric)
        return frame.set_index(frame.columns[0])

    return _for_each_test(report, table)


def by_label(table: pandas.DataFrame, nodes: Sequence[Nodes]) -> pandas.DataFrame:
    """Indexes a table of nodes by its columns up to `node`, which gets the caller's own labels."""
    texts = table["node"].tolist()
    if not any(own.texts for own in nodes):
        table["node"] = [int(text) if text.isdecimal() else text for text in texts]
    else:
        # A label that a spreadsheet would run as a formula was written with a leading quote.
        known = {text for own in nodes for text in own.texts}
        texts = [text if text in known else text.removeprefix("'") for text in texts]
        table["node"] = restore_labels(texts, [column for own in nodes for column in own.originals])
    return table.set_index(list(table.columns[: table.columns.get_loc("node") + 1]))


def _for_each_test(report: Json, table: Any) -> pandas.DataFrame:
    """Several tests add levels to the index: the network, if there are several, and the null."""
    if "results" not in report:
        return table(report)
    tests = tests_of(report)
    keys = [(test.get("input", ""), test["null"]) for test in tests]
    frame = pandas.concat([table(test) for test in tests], keys=keys, names=["network", "null"])
    return frame if len({network for network, _ in keys}) > 1 else frame.droplevel("network")


def _distributions(result: Json) -> pandas.DataFrame:
    rows = {
        name: {key: real(value[key]) for key in _COLUMNS if key in value}
        | {key: value[key] for key in ("p_at_floor", "defined") if key in value}
        for name, value in scalars_of(result).items()
    }
    return pandas.DataFrame.from_dict(rows, orient="index").rename_axis("statistic")


def _values(values: Mapping[str, Any]) -> pandas.DataFrame:
    return pandas.DataFrame({"value": list(values.values())}, pandas.Index(values, name="name"))


def _sweep_row(row: Json) -> dict[str, float]:
    flat = {name: real(value) for name, value in row.items() if name not in ("errors", "sd")}
    for name in swept_of(row):
        flat[f"{name}_error"] = real(row["errors"].get(name, 0))
        if "sd" in row:
            flat[f"{name}_sd"] = real(row["sd"][name])
    return flat
