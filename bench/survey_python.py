"""Does one job of survey.py through the Python package, and prints its times and its report."""

import importlib
import json
import math
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import fermigraph as fg

CALLS = ("hold", "stream", "iterate", "custom", "to_", "from_")
RUN_KEYWORDS = ("samples", "seed", "device", "statistics", "output")


def split(subject: str, keywords: dict[str, Any]) -> tuple[fg.Model, dict[str, Any]]:
    """The model, and the keywords that are not the model's alone."""
    run = {name: keywords[name] for name in RUN_KEYWORDS if name in keywords}
    if subject.endswith(".json"):
        return fg.load_model(subject), run
    own = {name: value for name, value in keywords.items() if name not in run}
    seed = {} if subject == "weights" else {"seed": run["seed"]}
    return getattr(fg, subject)(**own, **seed), run


def run_command(command: str, subject: str, keywords: dict[str, Any]) -> Any:
    match command:
        case "sample":
            model, run = split(subject, keywords)
            return model.statistics(**run)
        case "expect":
            return split(subject, keywords)[0].expect()
        case "sweep":
            temperatures = keywords["temperature"]
            model, run = split(subject, keywords | {"temperature": temperatures[0]})
            return model.sweep(temperatures, **run)
        case "urn_simulate":
            return fg.urn.simulate(**keywords)
        case "urn_detect":
            return fg.urn.detect(subject, **keywords)
    return getattr(fg, command)(subject, **keywords)


def form_of(graph: fg.Network, form: str) -> Any:
    match form:
        case "numpy":
            return graph.edges
        case "tuples":
            return [tuple(edge) for edge in graph.edges.tolist()]
        case "labels":
            return "n" + graph.to_pandas().astype(str)
    return getattr(graph, f"to_{form}")()


def read_with_labels(data: Any) -> fg.Network:
    """Labels are fetched only when they are asked for, and should count in the time."""
    network = fg.network(data)
    _ = network.labels
    return network


def count_edges(graphs: Iterable[fg.Network]) -> int:
    return sum(len(graph.edges) for graph in graphs)


def prepare_call(command: str, model: fg.Model, run: dict[str, Any]) -> Callable[[], Any]:
    """What to time. It returns the graph that it drew, in some form, or the edges of all graphs."""
    way, _, form = command.partition("_")
    match way:
        case "hold":
            return lambda: len(model.sample(**run).edges)
        case "stream":
            return lambda: count_edges(model.stream(**run))
        case "iterate":
            return partial(count_edges, model.sample(**run))
        case "custom":
            run = run | {"custom": {"size": lambda graph: len(graph.edges)}, "statistics": "edges"}
            return lambda: int(model.statistics(**run)["statistics"]["size"]["sum"]) >> 64
        case "to":
            importlib.import_module("scipy.sparse" if form == "scipy" else form)
            return partial(form_of, model.sample(**run)[0], form)
    return partial(read_with_labels, form_of(model.sample(**run)[0], form))


def time_work(work: Callable[[], Any], least_seconds: float) -> tuple[list[float], Any]:
    times, spent = [], 0.0
    while spent < least_seconds:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        spent += times[-1]
    return times, result


def time_job(
    command: str, subject: str, keywords: dict[str, Any], least_seconds: float
) -> tuple[list[float], Any]:
    if command == "import":
        fresh = partial(subprocess.check_call, [sys.executable, "-c", f"import {subject}"])
        return time_work(fresh, least_seconds)[0], {}
    if not command.startswith(CALLS):
        times, result = time_work(partial(run_command, command, subject, keywords), least_seconds)
        return times, result.to_dict()
    model, run = split(subject, keywords)
    times, result = time_work(prepare_call(command, model, run), least_seconds)
    edges = result if isinstance(result, int) else len(fg.network(result).edges)
    # Most of these calls have no other interface to be compared with.
    counted = model.statistics(**run, statistics="edges")["statistics"]["edges"]
    if edges != int(counted["sum"]) >> 64:
        sys.exit(f"{command} gives {edges} edges, and the mean of the samples is {counted['mean']}")
    return times, {"edges": edges}


def with_infinities(value: Any) -> Any:
    if isinstance(value, list):
        return [with_infinities(item) for item in value]
    return math.inf if value == "inf" else value


def main() -> None:
    job = json.loads(sys.argv[1])
    job["keywords"] = {name: with_infinities(value) for name, value in job["keywords"].items()}
    times, report = time_job(**job)
    print(json.dumps({"times": times, "report": report}))


if __name__ == "__main__":
    main()
