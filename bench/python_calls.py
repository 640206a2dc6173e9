"""Times `Model.sample` in Python beside the same call in C++, on one thread, and prints JSON.

Usage: python_calls.py BUILD. The two take turns, and the best of each counts, since page faults
make single runs vary by a tenth. Each time includes freeing the graphs.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import fermigraph as fg

TURNS = 21


def compare(
    build: Path, nodes: int, mean_degree: float, samples: int, calls: int
) -> dict[str, Any]:
    model = fg.fitness(nodes, temperature=1.5, mean_degree=mean_degree, seed=1)
    cpp, python = [], []
    for _ in range(TURNS):
        seconds, cpp_edges = subprocess.check_output(
            [build / "fermigraph_call_timing"],
            input=f"{nodes} {mean_degree} {samples} {calls}\n",
            text=True,
        ).split()
        cpp.append(float(seconds))
        start = time.perf_counter()
        for _ in range(calls):
            edges = len(model.sample(samples, seed=1, device="cpu", threads=1).edges)
        python.append((time.perf_counter() - start) / calls)
        if edges != int(cpp_edges):
            raise RuntimeError(f"Python drew {edges} edges, and C++ {cpp_edges}")
    return {
        "nodes": nodes,
        "samples": samples,
        "edges": edges,
        "cpp_seconds": min(cpp),
        "python_seconds": min(python),
        "ratio": min(python) / min(cpp),
    }


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    rows = [compare(build, 10**6, 20, 4, calls=1), compare(build, 34, 4.6, 1, calls=10_000)]
    print(json.dumps({"cpu": fg.devices()["cpu"]["name"], "rows": rows}, indent=1))


if __name__ == "__main__":
    main()
