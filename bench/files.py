"""Times the writing and reading of an edge list beside igraph, and prints the result as JSON.

    python bench/files.py build/fermigraph [--edges 1e7 1e8] [--threads 1] [--form text]

Both programs read the same rows from the page cache, and each time is the best of a few runs.
fermigraph's writing includes drawing the graph, and its reading includes sorting the edges and
merging repeats, which igraph leaves for later.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from typing import Any

import igraph
from commands import time_process

MEAN_DEGREE = 20


def report_of(program: Path, *arguments: str) -> Any:
    return time_process([program, *arguments, "--json", "--quiet"])[1]


def copy_rows(edge_list: Path, form: str) -> Path:
    """Without the comments, which igraph's readers do not take, and in the form asked for."""
    copy = edge_list.with_name("rows.txt")
    with edge_list.open("rb") as source, copy.open("wb") as target:
        while source.peek(1).startswith(b"#"):
            source.readline()
        while rows := source.read(1 << 24) + source.readline():
            if form == "text":
                rows = b"n" + rows[:-1].replace(b"\t", b"\tn").replace(b"\n", b"\nn") + b"\n"
            target.write(rows.replace(b"\n", b"\t2.5\n") if form == "weighted" else rows)
    return copy


def time_igraph(rows: Path, form: str, edges: int) -> tuple[float, float]:
    read = igraph.Graph.Read_Edgelist if form == "integers" else igraph.Graph.Read_Ncol
    start = time.perf_counter()
    graph = read(str(rows), directed=False)
    middle = time.perf_counter()
    graph.write_edgelist(str(rows.with_name("igraph.txt")))
    end = time.perf_counter()
    if graph.ecount() != edges:
        raise RuntimeError(f"igraph read {graph.ecount()} of {edges} edges")
    return middle - start, end - middle


def measure(options: argparse.Namespace, expected_edges: float) -> dict[str, float]:
    common = ["--statistics=edges", "--device=cpu", f"--threads={options.threads}"]
    nodes = round(2 * expected_edges / MEAN_DEGREE)
    job = ["sample", "uniform", f"--nodes={nodes}", f"--mean-degree={MEAN_DEGREE}", "--seed=1"]
    with tempfile.TemporaryDirectory() as folder:
        edge_list = Path(folder, "g0.tsv")
        writes = []
        for _ in range(options.repeats):
            edge_list.unlink(missing_ok=True)
            written = report_of(options.program, *job, *common, f"--output={folder}/g{{}}.tsv")
            writes.append(written["seconds"]["write"])
        edges = round(written["statistics"]["edges"]["mean"])
        with_igraph = expected_edges <= options.igraph_up_to
        if with_igraph or options.form != "integers":
            edge_list = copy_rows(edge_list, options.form)
        reads = []
        for _ in range(options.repeats):
            read = report_of(options.program, "stats", str(edge_list), *common)
            if read["statistics"]["edges"] != edges:
                raise RuntimeError(
                    f"fermigraph read {read['statistics']['edges']} of {edges} edges"
                )
            reads.append(read["seconds"]["read"])
        row: dict[str, float] = {
            "edges": edges,
            "bytes": edge_list.stat().st_size,
            "write_seconds": min(writes),
            "read_seconds": min(reads),
        }
        if with_igraph:
            times = [time_igraph(edge_list, options.form, edges) for _ in range(options.repeats)]
            row["igraph_read_seconds"] = min(seconds for seconds, _ in times)
            row["igraph_write_seconds"] = min(seconds for _, seconds in times)
            row["read_speedup"] = row["igraph_read_seconds"] / row["read_seconds"]
        return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--edges", type=float, nargs="+", default=[1e7, 1e8])
    parser.add_argument("--igraph-up-to", type=float, default=1e7, metavar="EDGES")
    parser.add_argument(
        "--form",
        choices=["integers", "text", "weighted"],
        default="integers",
        help="of the rows that are read; those written are always integers",
    )
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    rows = [measure(options, edges) for edges in options.edges]
    result = {
        "form": options.form,
        "threads": options.threads,
        "igraph": igraph.__version__,
        "sizes": rows,
    }
    print(json.dumps(result, indent=2))


if __name__ == "__main__":
    main()
