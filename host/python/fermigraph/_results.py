"""What a command reports."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fermigraph import _core
from fermigraph._call import Call, in_python_words
from fermigraph._nodes import Nodes
from fermigraph.options import Execution, FilePath

if TYPE_CHECKING:
    import pandas
    from matplotlib.figure import Figure

    from fermigraph._model import Model


class Result:
    """The report of a command. It prints as the command's table, and indexes as its JSON.

    result["statistics"]["triangles"]["mean"]
    """

    def __init__(
        self,
        report: tuple[bytes, bytes],
        tables: Mapping[str, bytes] | None = None,
        nodes: Sequence[Nodes] = (),
    ) -> None:
        self._json, self._text = report
        self._tables = tables or {}
        self._nodes = nodes if "per_node" in self._tables else ()

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON: None where a value is undefined, and "inf" or "-inf" for those."""
        return dict(json.loads(self._json))

    @cached_property
    def _dict(self) -> dict[str, Any]:
        return self.to_dict()

    def __getitem__(self, key: str) -> Any:
        if key not in self._dict:
            raise KeyError(f"this result has no {key!r}; it has {', '.join(self._dict)}")
        return self._dict[key]

    def __contains__(self, key: str) -> bool:
        return key in self._dict

    def keys(self) -> list[str]:
        return list(self._dict)

    def __iter__(self) -> Any:
        return iter(self._dict)

    @property
    def notes(self) -> list[str]:
        """What was assumed, and why a value is undefined."""
        return [in_python_words(note) for note in self._dict.get("notes", [])]

    def save(self, path: FilePath) -> None:
        """Writes the JSON, for `load_result`, `merge` and `fermigraph plot`."""
        _core.check_outputs([os.fspath(path)], [])
        Path(path).write_bytes(self._json + b"\n")

    def to_pandas(self) -> pandas.DataFrame:
        """The main table: a row for each statistic, or for each step of a sweep."""
        from fermigraph._frames import main_table

        return main_table(self._dict)

    def curve(self, name: str) -> pandas.DataFrame:
        """`degree_distribution`, `clustering_by_degree` or `neighbor_degree_by_degree`."""
        from fermigraph._frames import curve_table

        return curve_table(self._dict, name)

    @property
    def per_node(self) -> pandas.DataFrame:
        """The table of `per_node=True`, by label."""
        from fermigraph._frames import by_label

        return by_label(self._table("per_node", node=str), self._nodes)

    @property
    def per_sample(self) -> pandas.DataFrame:
        """The table of `per_sample=True`."""
        return self._table("per_sample").set_index("sample")

    @property
    def per_edge(self) -> pandas.DataFrame:
        """An urn command's table of `per_edge=True`."""
        return self._table("per_edge")

    @property
    def events(self) -> pandas.DataFrame:
        """The history of `urn.simulate` with `events=True`, which `urn.test` takes."""
        return self._table("events")

    def _table(self, name: str, **types: type) -> pandas.DataFrame:
        import pandas

        if name not in self._tables:
            raise AttributeError(f"this result holds no such table; ask for it with {name}=True")
        return pandas.read_csv(
            io.BytesIO(self._tables[name]),
            dtype=types,
            keep_default_na=False,
            na_values=[""],
        )

    def plot(
        self, statistics: str | Sequence[str] | None = None, *, output: FilePath | None = None
    ) -> Figure:
        """Draws the result with matplotlib, a panel for each statistic or curve.

        Args:
            statistics: The names of the panels to draw; by default, all that vary.
            output: Also saves the figure, in the format of the extension.
        """
        from fermigraph._plots import draw

        if isinstance(output, str | os.PathLike):
            _core.check_outputs([os.fspath(output)], [])
        return draw(self._dict, statistics, output)

    def __repr__(self) -> str:
        table = self._text.decode(errors="replace") or f"a saved result of {self['command']}\n"
        return "\n".join([table.rstrip(), *(f"note: {note}" for note in self.notes)])

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_dict"}


class FitResult(Result):
    """The report of a fit, and the fitted `model`."""

    def __init__(self, report: tuple[bytes, bytes], model: Model) -> None:
        super().__init__(report)
        self.model = model


def merged(results: Sequence[Result]) -> Result:
    with Call(Execution, {}, results=[result._json.decode() for result in results]) as call:
        return Result(_core.merge(call.job, call.keywords))
