"""Finds things in the JSON of a result."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Json: TypeAlias = Mapping[str, Any]


def real(value: float | str | None) -> float:
    """An undefined value is null there, and an infinite one is text."""
    return math.nan if value is None else float(value)


def real_array(values: Iterable[float | str | None]) -> NDArray[np.float64]:
    return np.array([real(value) for value in values])


def tests_of(report: Json) -> list[Json]:
    return list(report.get("results", [report]))


def curves_of(result: Json) -> dict[str, Json]:
    return {
        name: value
        for name, value in result.get("statistics", {}).items()
        if isinstance(value, dict) and ("degree" in value or "degree_low" in value)
    }


def scalars_of(result: Json) -> dict[str, Any]:
    curves = curves_of(result)
    return {name: value for name, value in result["statistics"].items() if name not in curves}


def swept_of(row: Json) -> list[str]:
    """The names of the values in a row of a sweep, without its law."""
    return [n for n in row if n not in ("temperature", "mu", "target_mean_degree", "errors", "sd")]


def expectations_of(report: Json) -> list[str]:
    """The names of the values of `expect`."""
    names = list(report)
    return names[names.index("device") + 1 : names.index("errors")]
