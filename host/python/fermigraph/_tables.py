"""Turns tables in memory into columns, which the library reads as it does a file."""

import contextlib
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fermigraph._core import InputError, label_columns

Columns: TypeAlias = list[tuple[str, NDArray[Any]]]


def is_a(value: object, module: str, name: str) -> bool:
    """Like `isinstance`, without importing a module that the caller has not."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def is_frame(value: object) -> bool:
    return is_a(value, "pandas", "DataFrame")


def is_sparse(value: object) -> bool:
    return is_a(value, "scipy.sparse", "sparray") or is_a(value, "scipy.sparse", "spmatrix")


def is_labelled(value: object) -> bool:
    return isinstance(value, Mapping) or is_frame(value) or is_a(value, "pandas", "Series")


def objects(values: Iterable[Any]) -> NDArray[Any]:
    """An array of one dimension, even of tuples."""
    return np.fromiter(values, dtype=object)


def reals(name: str, values: Any) -> NDArray[np.float64]:
    try:
        return np.ascontiguousarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold numbers, in rows of one length: {error}") from None


def fields(column: NDArray[Any]) -> NDArray[Any] | list[str]:
    """A column as the library takes it. A missing value becomes an empty field."""
    if np.can_cast(column.dtype, np.int64):
        return np.ascontiguousarray(column, dtype=np.int64)
    if column.dtype.kind == "f":
        return np.ascontiguousarray(column, dtype=np.float64)
    if column.dtype.kind == "M":
        return list(np.where(np.isnat(column), "", np.datetime_as_string(column)).tolist())
    values: list[Any] = column.tolist()
    kinds = set(map(type, values))
    if kinds <= {str}:
        return values
    if kinds == {int}:
        with contextlib.suppress(OverflowError):
            return np.array(values, dtype=np.int64)
    absent = getattr(sys.modules.get("pandas"), "NA", None)
    return ["" if x is None or x is absent or (x == x) is False else str(x) for x in values]  # noqa: PLR0124


def frame_columns(frame: Any, chosen: Sequence[str | int] | None = None) -> Columns:
    """Those of a DataFrame or a dict of lists; only the `chosen` ones, if they go by name."""
    if is_frame(frame) and any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = [(str(name), _column(values)) for name, values in frame.items()]
    if chosen and {name for name, _ in columns}.issuperset(chosen):
        return [(name, values) for name, values in columns if name in (*chosen, "sample")]
    return columns


def _column(values: Any) -> NDArray[Any]:
    array = objects(values) if isinstance(values, list | tuple) else np.asarray(values)
    if array.ndim != 1:
        raise InputError("a table in a dict needs a list of values under each column's name")
    return array


def row_columns(name: str, rows: Any, headers: Mapping[int, Sequence[str]]) -> Columns:
    """The columns of a list of rows, under the header that `headers` gives for their number."""
    if not isinstance(rows, np.ndarray):
        rows = list(rows)
        if not set(map(type, rows)) <= {list, tuple}:
            rows = [row if isinstance(row, list | tuple | np.ndarray) else (row,) for row in rows]
        widths = set(map(len, rows))
        width = widths.pop() if len(widths) == 1 else 0
        columns = [objects(map(itemgetter(i), rows)) for i in range(width)]
    else:
        columns = list(rows.T) if rows.ndim == 2 else [rows] * (rows.ndim == 1)
    if len(columns) not in headers:
        forms = " or ".join(f"({', '.join(header)})" for header in list(headers.values())[:3])
        raise InputError(f"{name} needs one or more rows, all of the form {forms}")
    return list(zip(headers[len(columns)], columns, strict=True))


NODE_HEADERS: dict[str, dict[int, list[str]]] = {
    "fitness": {1: ["phi"], 2: ["phi_out", "phi_in"]},
    "positions": {n: [f"axis{i + 1}" for i in range(n)] for n in range(1, 65)},
    "blocks": {n: ["sub" * i + "group" for i in range(n)] for n in range(1, 65)},
    "groups": {1: ["group"]},
}


def node_columns(name: str, table: Any, labels: Sequence[Any] | None, label_column: Any) -> Columns:
    """A column of labels, then the values. An array is in the order of `labels`."""
    if is_frame(table):
        columns = frame_columns(table.reset_index(drop=True))
        if label_column is not None or _has_labels(table):
            return columns
        return [("node", np.asarray(table.index)), *columns]
    if is_labelled(table):
        keys = objects(key for key, _ in table.items())
        return [
            ("node", keys),
            *row_columns(name, [v for _, v in table.items()], NODE_HEADERS[name]),
        ]
    columns = row_columns(name, table, NODE_HEADERS[name])
    count = len(columns[0][1])
    if labels is not None and count != len(labels):
        raise InputError(f"there are {len(labels)} nodes, but {name} has {count} rows")
    return [("node", np.arange(count) if labels is None else objects(labels)), *columns]


def _has_labels(frame: Any) -> bool:
    """Whether a column holds them, as after reading a file, and not the index."""
    if "node" in frame.columns:
        return True
    if frame.index.name is not None or frame.index.dtype.kind != "i" or frame.shape[1] < 2:
        return False
    names = {str(name).lower().replace("_", "") for name in frame.columns}
    first = frame.iloc[:, 0]
    text = first.dtype.kind == "O" and first.name != "group" and first.is_unique
    return bool(text or names.intersection(label_columns))


def energy_columns(table: Any) -> Columns:
    """Rows of source, target and energy. A row for each node with itself declares the nodes."""
    labels = None
    if is_frame(table):
        if table.shape[0] != table.shape[1] or set(table.index) != set(table.columns):
            return frame_columns(table)
        labels, table = np.asarray(table.index), table[table.index]
    if not is_sparse(table):
        table = reals("energies", table)
    if table.ndim != 2 or table.shape[0] != table.shape[1]:
        raise InputError(
            f"energies has the shape {table.shape}; give a square matrix, or a DataFrame with the "
            "columns source, target and energy"
        )
    if is_sparse(table):
        cells = table.tocoo()
        rows, columns, values = cells.row, cells.col, cells.data
    else:
        rows, columns = np.indices(table.shape).reshape(2, -1)
        values = table.ravel()
    nodes = np.arange(table.shape[0])
    labels = nodes if labels is None else labels
    return [
        ("source", labels[np.concatenate([nodes, rows])]),
        ("target", labels[np.concatenate([nodes, columns])]),
        ("energy", np.concatenate([np.zeros(len(nodes)), values])),
    ]
