"""The keywords that choose statistics, and the user's own functions among them."""

import functools
import math
import numbers

import numpy as np
from numpy.typing import NDArray

from fermigraph import _core
from fermigraph._call import Call, split_names
from fermigraph._core import InputError
from fermigraph._network import Network
from fermigraph._nodes import Nodes


def give_statistics(call: Call, *nodes: Nodes) -> None:
    """`nodes` are those of the model, or of each network."""
    keywords = call.keywords
    if not isinstance(keywords.get("groups"), numbers.Real):
        call.give_node_table("groups", nodes[0])
    functions = dict(keywords.pop("custom", {}))
    asked = split_names(keywords.pop("statistics", []))
    asked = [asked] if callable(asked) else list(asked)
    for function in filter(callable, asked):
        name = getattr(function, "__name__", "<lambda>")
        if name == "<lambda>" or name in functions:
            raise InputError(
                "a statistic needs a name of its own; give it as custom={name: function}"
            )
        functions[name] = function
    if asked:
        # With functions alone, the cheapest statistic takes the place of the default ones.
        keywords["statistics"] = [name for name in asked if not callable(name)] or ["edges"]

    @functools.lru_cache(maxsize=1)
    def nodes_of(tested: _core.Network | None) -> Nodes:
        """A test says which nodes its graphs have, since a null may drop or reorder some."""
        return (
            nodes[0] if tested is None else Nodes(tested, [c for n in nodes for c in n.originals])
        )

    def value_of(name: str, edges: NDArray[np.int32], tested: _core.Network | None) -> float:
        value: object = functions[name](Network(nodes_of(tested), edges))
        if value is None:
            return math.nan
        if not isinstance(value, numbers.Real | np.bool_):
            raise TypeError(
                f"the statistic {name} returned {type(value).__name__}; return a number"
            )
        return float(value)

    keywords["custom"] = {name: functools.partial(value_of, name) for name in functions}
