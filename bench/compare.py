"""Prints each workload's time beside the fastest peer's, and writes them as JSON. See bench/run."""

import argparse
import json
import os
import subprocess
import sys
import sysconfig
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from chart import draw_chart
from commands import time_command

HERE = Path(__file__).resolve().parent
EXPECTED_EDGES = 1e7
FITNESS_JOB = ["sample", "fitness", "--temperature=1.5", "--mean-degree=20", "--seed=1"]
AIRPORTS = Path(os.environ.get("FERMIGRAPH_TEST_DATA", ".")) / "networks/out.opsahl-usairport"
# The key of each timing, its workload, its peer, and the ratios that are its floor and its goal.
# The packaged girgs and hypergirgs are built without optimisation, so the log-cost rows flatter us.
CPU_ROWS = [
    ("uniform", "uniform", "NetworKit ErdosRenyiEnumerator", 2, 3),
    ("fitness", "fitness", "Miller and Hagberg in C++", 8, 20),
    ("blocks", "100 blocks", "graph-tool, building its graph", 10, 30),
    ("points", "points, 2D, T = 0", "KaGen RGG2D", 2, 5),
    ("points_log", "points + fitness, log cost", "girgs as packaged: unoptimised", 1, 4),
    ("ring_log", "ring + fitness, log cost", "hypergirgs as packaged: unoptimised", 1, 4),
    ("clustering", "local clustering", "igraph, graph already built", 3, 6),
    ("components", "components", "NetworKit, graph already built", 3, 10),
    ("fit", "degree fit", "graph-tool solve_sbm_fugacities", 1, 2),
]
# In 10^9 edges/s on an H100: the floor and the goal. With triangles, they are 6 and 1.2 ms a graph,
# and 5 and 20 million dense graphs/s; the test takes 5 and 0.5 s.
GPU_TARGETS = {
    "uniform, N = 1e6": (90, 250),
    "fitness, N = 1e6": (35, 120),
    "fitness with triangles, N = 1e6": (1.67, 8.33),
    "dense with triangles, N = 200": (49.75, 199),
    "degrees test, N = 1574, 60 rounds": (0.034, 0.34),
    "ring, N = 1e6": (90, 250),
    "lattice, 1000 x 1000": (90, 250),
    "tree, N = 1e6": (90, 250),
    "points, N = 1e6": (6, 30),
    "points with fitness, N = 1e6": (2, 15),
}


@dataclass
class Row:
    workload: str
    seconds: float
    plan_seconds: float | None
    peer: str
    peer_seconds: float | None
    floor: float
    goal: float

    def text(self) -> str:
        plan = "" if self.plan_seconds is None else f"{1e3 * self.plan_seconds:.1f}"
        ours = f"{self.workload:<34}{1e3 * self.seconds:>9.1f}{plan:>10}"
        if self.peer_seconds is None:
            return f"{ours}{'-':>9}{'-':>7}{self.floor:>6}x{self.goal:>4}x  {self.peer}"
        peer = f"{1e3 * self.peer_seconds:>9.1f}{self.peer_seconds / self.seconds:>6.1f}x"
        return f"{ours}{peer}{self.floor:>6}x{self.goal:>4}x  {self.peer}"


def output_of(*command: str | Path) -> Any:
    one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, env=one_thread))


def check(what: str, value: float, expected: float, tolerance: float) -> None:
    if not abs(value - expected) <= tolerance:
        sys.exit(f"{what} is {value}, and should be {expected}")


def time_networkit(folder: Path) -> Any:
    packages = Path(sysconfig.get_path("platlib"))
    program = folder / "networkit_uniform"
    flags = ["-std=c++23", "-O3", "-march=native", "-DNDEBUG", "-fopenmp", f"-I{HERE.parent}"]
    flags += [f"-I{HERE.parent}/include", f"-I{packages}/include", f"-Wl,-rpath,{packages}"]
    source = HERE / "networkit_uniform.cpp"
    subprocess.run(["c++", *flags, source, packages / "libnetworkit.so", "-o", program], check=True)
    return output_of(program)


def time_all(build: Path, graph_tool_python: Path) -> tuple[Any, dict[str, Any]]:
    """Our timings, and the peer's under the same keys."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        graph = folder / "graph.npz"
        ours = output_of(build / "fermigraph_timings", graph)
        peers = {
            "uniform": time_networkit(folder),
            "fitness": ours.pop("miller_hagberg"),
        }
        for key in ("clustering", "components", "points", "points_log", "ring_log"):
            peers[key] = output_of(sys.executable, HERE / "peers.py", key, graph)
        for key in ("fit", "blocks") if graph_tool_python.exists() else ():
            peers[key] = output_of(graph_tool_python, HERE / "peers.py", key, graph)
    return ours, peers


def compare_nulls(program: Path) -> list[Row]:
    """Whole commands of 1,000 samples, on the airport network if the test data is there."""
    if not AIRPORTS.exists():
        return []
    pairs = np.loadtxt(AIRPORTS, comments="%", usecols=(0, 1), dtype=int)
    nodes, numbers = np.unique(pairs, return_inverse=True)
    edges = np.unique(np.sort(numbers.reshape(-1, 2)), axis=0)
    with tempfile.NamedTemporaryFile(suffix=".npz") as file:
        np.savez(file.name, nodes=len(nodes), edges=edges)
        peers = {
            null: output_of(sys.executable, HERE / "peers.py", f"{null}_null", file.name)
            for null in ("fitness", "degrees")
        }
    curveball = "NetworKit GlobalCurveball, 60 rounds"
    rows = []
    for workload, null, options, peer_name, floor, goal in (
        ("fitness null", "fitness", [], "NumPy and igraph", 30, 100),
        ("degrees null, 60 rounds", "degrees", ["--rounds=60"], curveball, 4, 15),
        ("degrees null, default length", "degrees", [], curveball, 4, 15),
    ):
        words = [
            "test",
            str(AIRPORTS),
            "--undirected",
            f"--null={null}",
            "--seed=1",
            "--threads=1",
            "--device=cpu",
            *options,
        ]
        own = output_of(program, *words, "--json", "--quiet")
        found = own["statistics"]["transitivity"]
        # Five standard errors of the peer's mean, which is over 20 samples or more.
        check(workload, peers[null]["transitivity"], found["mean"], 5 * found["sd"] / 20**0.5)
        seconds = own["seconds"]
        rows.append(
            Row(
                workload,
                seconds["total"],
                seconds["plan"],
                peer_name,
                peers[null]["seconds"],
                floor,
                goal,
            )
        )
    return rows


def compare(build: Path, graph_tool_python: Path) -> tuple[list[Row], Any]:
    ours, peers = time_all(build, graph_tool_python)
    rows = []
    for key, workload, peer_name, floor, goal in CPU_ROWS:
        own, peer = ours[key], peers.get(key, {})
        seconds = peer.get("seconds")
        if "value" in peer:
            check(f"{workload}, over the peer's", own["value"] / peer["value"], 1, 1e-6)
        if "edges" in own:
            # Five standard deviations, of the graph and of mu where a survey solved it.
            check(f"the edge count of {workload}", own["edges"], EXPECTED_EDGES, 60_000)
        if "edges" in peer:
            # Peers meet a mean degree only roughly, so their time is scaled to our edges.
            check(f"the edge count of {peer_name}", peer["edges"], EXPECTED_EDGES, 1e6)
            seconds *= own["edges"] / peer["edges"]
        rows.append(
            Row(workload, own["seconds"], own.get("plan_seconds"), peer_name, seconds, floor, goal)
        )
    urns = output_of(build / "fermigraph_urn_timings")
    own, peer = (urns[0][key] / 100 for key in ("ns_per_draw", "fenwick_ns_per_draw"))
    rows.append(Row("urns, L = 2500, 1e7 draws", own, None, "Fenwick tree in C++", peer, 8, 20))
    rows += compare_nulls(build / "fermigraph")
    return rows, {"ours": ours, "peers": peers, "urns": urns}


def scaling(program: Path, cores: int) -> list[dict[str, Any]]:
    jobs = [(f"--nodes={n}", "--samples=2", "--threads=1") for n in ("1e5", "1e6", "1e7")]
    counts = sorted({min(2**i, cores) for i in range(cores.bit_length() + 1)})
    jobs += [("--nodes=1e6", "--samples=20", f"--threads={threads}") for threads in counts]
    return [
        time_command(program, *FITNESS_JOB, "--device=cpu", *job) | {"options": " ".join(job)}
        for job in jobs
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("graph_tool_python", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    program = arguments.build / "fermigraph"

    machine = output_of(program, "bench", "--json")
    rows, parts = compare(arguments.build, arguments.graph_tool_python)
    cpu = machine["cpu"]
    print(f"{cpu['name']}, {cpu['vector_instructions']}, one thread; N = 1e6, mean degree 20\n")
    print(f"{'workload':<34}{'ms':>9}{'planning':>10}  peer ms  ratio  floor goal  peer")
    print("\n".join(row.text() for row in rows))

    print(f"\nGPU: {', '.join(gpu['name'] for gpu in machine['gpus']) or 'none'}")
    for row in machine["rows"]:
        if row["device"].startswith("cuda"):
            targets = GPU_TARGETS.get(row["workload"])
            rate = f"{row['edges'] / row['seconds'] / 1e9:>9.2f}e9 {row['unit']}/s"
            print(f"{row['workload']:<34}{rate}" + (f"; floor, goal {targets}" if targets else ""))

    commands = scaling(program, cpu["threads"])
    print("\nWhole commands: fitness with the default statistics")
    for job in commands:
        print(f"{job['options']:<40}{job['seconds']:>8.2f} s{job['megabytes']:>8.0f} MB")

    results = {"machine": machine, "rows": [asdict(row) for row in rows], "parts": parts}
    arguments.output.write_text(json.dumps(results | {"commands": commands}, indent=1) + "\n")
    draw_chart(results["rows"], arguments.output.with_suffix(".png"))
    print(f"\nwritten to {arguments.output}, with a chart beside it")


if __name__ == "__main__":
    main()
