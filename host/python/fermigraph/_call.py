"""One call into the library: its keywords, its tables in and out, its progress and its errors."""

import difflib
import os
import re
import secrets
from collections.abc import Mapping
from typing import Any, Self

from numpy.typing import NDArray

from fermigraph import _core
from fermigraph._nodes import Nodes
from fermigraph._progress import Progress
from fermigraph._tables import Columns, fields, is_path, node_columns

_FLAGS = "bipartite|comments|directed|drop-unplaced|drop-zero-weights|header|normalize|values"
_REWORDINGS = [
    (r"--undirected", "directed=False"),
    (r"--no-(header|comments)", r"\1=False"),
    (rf"(add|needs|with|or|add it with) --({_FLAGS})\b", r"\1 --\2=True"),
    (r"--(format|device|statistics|map|cost|metric|null) (edges|matrix|cpu|linear|log|torus|sphere"
     r"|degrees|distance|fitness\+distance|fitness)\b", r"--\1='\2'"),
    (r"(--[a-z-]+) [A-Z][A-Z,\[\]]*(?![A-Za-z])", r"\1"),
    (r"--model-seed", "seed"),
    (r"--from\b", "from_"),
    (r"`fermigraph (\w+)`", r"fermigraph.\1()"),
]  # fmt: skip


def in_python_words(message: str) -> str:
    """The library names the command line's options; this names the keywords."""
    for pattern, replacement in _REWORDINGS:
        message = re.sub(pattern, replacement, message)
    return re.sub(r"(?<![\w'/-])--([a-z][a-z-]*)", lambda m: m[1].replace("-", "_"), message)


def chosen(options: Mapping[str, Any], kind: type) -> Any:
    """Those of `options` that a TypedDict declares."""
    return {name: value for name, value in options.items() if name in kind.__annotations__}


def split_names(names: Any) -> Any:
    """A string holds names with commas between, as on the command line."""
    return [name.strip() for name in names.split(",")] if isinstance(names, str) else names


class Call:
    """A context for one function. `keywords` is what the library gets; those that are None go."""

    def __init__(self, kind: type, options: Mapping[str, Any], /, **named: Any) -> None:
        for name in options:
            if name not in kind.__annotations__:
                known = sorted([*kind.__annotations__, *named])
                close = difflib.get_close_matches(name, known, n=1)
                advice = f"did you mean {close[0]}?" if close else f"use {', '.join(known)}"
                raise TypeError(f"there is no keyword {name} here; {advice}")
        self.keywords = {k: v for k, v in (*options.items(), *named.items()) if v is not None}
        self.progress = Progress(self.keywords.get("progress"))
        self.job = _core.Job(self.progress)
        self.originals: list[NDArray[Any]] = []
        self.inputs: list[str] = []
        # Each path's keyword, in the order of the job's files.
        self._in_memory: dict[str, str] = {}
        self._kept: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.progress.close()
        if isinstance(error, _core.InputError):
            message = re.sub(r"(/dev/fd/\d+)(?::(\d+))?", self._place, str(error))
            error.args = (in_python_words(message),)

    def _place(self, match: re.Match[str]) -> str:
        if match[1] not in self._in_memory:
            return match[0]
        name = self._in_memory[match[1]]
        return name if match[2] in (None, "1") else f"{name}, row {int(match[2]) - 2}"

    def resolve_seed(self) -> None:
        if "seed" in self.keywords:
            return
        if "first_sample" in self.keywords:
            raise _core.InputError("first_sample continues a run, so it needs that run's seed")
        self.keywords["seed"] = secrets.randbits(53)

    def give_path(self, name: str) -> bool:
        """Notes an input that is a file, and says whether it is one."""
        if not is_path(self.keywords.get(name)):
            return False
        self.keywords[name] = path = os.fspath(self.keywords[name])
        self.inputs.append(path)
        return True

    def give_text(self, name: str, text: bytes) -> None:
        self._give(name, self.job.add_file(text))

    def give_table(self, name: str, columns: Columns) -> None:
        if not columns:
            raise _core.InputError(f"{name} has no column")
        header = [column for column, _ in columns]
        self._give(name, self.job.add_table(header, [fields(values) for _, values in columns]))
        self.originals += [values for _, values in columns]

    def give_node_table(self, name: str, nodes: Nodes | None = None) -> None:
        if name in self.keywords and not self.give_path(name):
            label_column = self.keywords.get("label_column") if name == "positions" else None
            names = None if nodes is None else nodes.names
            self.give_table(name, node_columns(name, self.keywords[name], names, label_column))

    def give_tree(self) -> None:
        tree = self.keywords.get("tree")
        if isinstance(tree, str) and tree.lstrip().startswith("("):
            self.give_text("tree", tree.encode())
        else:
            self.give_path("tree")

    def give_space(self, nodes: Nodes) -> None:
        self.give_node_table("positions", nodes)
        self.give_tree()
        self.give_node_table("blocks", nodes)

    def _give(self, name: str, path: str) -> None:
        self.keywords[name] = path
        self._in_memory[path] = name

    def prepare_files(self, *tables: str) -> None:
        """Names the first input in the report, and makes sure that no output replaces an input."""
        if self.inputs:
            self.keywords["input"] = self.inputs[0]
        paths = []
        for name in tables:
            wish = self.keywords.pop(name, False)
            if wish is True and name != "output":
                self.give_text(name, b"")
                self._kept.append(name)
            elif wish is not False:
                if not is_path(wish):
                    raise TypeError(f"{name} is {wish!r}; use a path")
                self.keywords[name] = os.fspath(wish)
                paths.append(self.keywords[name])
        _core.check_outputs(paths, self.inputs)

    def kept_tables(self) -> dict[str, bytes]:
        names = enumerate(self._in_memory.values())
        return {name: self.job.file_text(index) for index, name in names if name in self._kept}
