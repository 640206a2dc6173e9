"""Does one job of survey.py through the Python package, and prints its times and its report."""

import importlib
import json
import math
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import fermigraph as fg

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
    network = fg.network(data)
    _ = network.labels
    return network


def prepare(command: str, subject: str, keywords: dict[str, Any]) -> Callable[[], Any]:
    """What to time. Its result has the job's report, which `report_of` takes from it."""
    if command == "import":
        return lambda: subprocess.check_call([sys.executable, "-c", f"import {subject}"])
    way, _, form = command.partition("_")
    if way not in ("hold", "stream", "iterate", "custom", "to", "from"):
        return lambda: run_command(command, subject, keywords)
    model, run = split(subject, keywords)
    match way:
        case "hold":
            return lambda: len(model.sample(**run).edges)
        case "stream":
            return lambda: sum(len(graph.edges) for graph in model.stream(**run))
        case "iterate":
            ensemble = model.sample(**run)
            return lambda: sum(len(graph.edges) for graph in ensemble)
        case "custom":
            own = {"custom": {"size": lambda graph: len(graph.edges)}, "statistics": "edges"}
            return lambda: model.statistics(**run, **own)
    graph = model.sample(**run)[0]
    if way == "to":
        importlib.import_module("scipy.sparse" if form == "scipy" else form)
        return lambda: form_of(graph, form)
    data = form_of(graph, form)
    return lambda: read_with_labels(data)


def check_own_path(command: str, subject: str, keywords: dict[str, Any], result: Any) -> None:
    """These jobs have no other interface to be compared with."""
    if command == "custom":
        found, expected = (result["statistics"][name]["mean"] for name in ("size", "edges"))
    else:
        model, run = split(subject, keywords)
        found = result if command == "iterate" else len(fg.network(result).edges)
        expected = len(model.sample(**run).edges)
    if found != expected:
        sys.exit(f"{command} gives {found} edges, and should give {expected}")


def with_infinities(value: Any) -> Any:
    if isinstance(value, list):
        return [with_infinities(item) for item in value]
    return math.inf if value == "inf" else value


def main() -> None:
    job = json.loads(sys.argv[1])
    keywords = {name: with_infinities(value) for name, value in job["keywords"].items()}
    work = prepare(job["command"], job["subject"], keywords)
    times, spent = [], 0.0
    while spent < job["least_seconds"]:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        spent += times[-1]
    report = result.to_dict() if isinstance(result, fg.Result) else {}
    if job["command"].startswith(("iterate", "custom", "to_", "from_")):
        check_own_path(job["command"], job["subject"], keywords, result)
    elif job["command"] in ("hold", "stream"):
        report = {"edges": result}
    print(json.dumps({"times": times, "report": report}))


if __name__ == "__main__":
    main()
