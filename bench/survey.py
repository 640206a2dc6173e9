"""Times whole commands of every kind, on inputs that the code was not tuned to. See bench/run."""

import argparse
import json
import random
import shlex
import tempfile
from pathlib import Path

from commands import time_command

HUBS = "--temperature 1.5 --mean-degree"
SPACE = "--positions cities.csv --metric euclidean"
# Each is a line of arguments. Later ones read what earlier ones wrote.
COMMANDS = [
    "sample uniform --nodes 30 --mean-degree 6",
    "sample uniform --nodes 30 --mean-degree 6 --samples 1e6",
    f"sample fitness --nodes 30 {HUBS} 6 --samples 1e6 --directed",
    "sample uniform --nodes 200 --probability 0.5 --samples 1e5",
    f"sample fitness --nodes 200 {HUBS} 100 --samples 1e4 --directed",
    f"sample fitness --nodes 1e3 {HUBS} 1 --samples 1e4",
    f"sample fitness --nodes 1e7 {HUBS} 1",
    f"sample fitness --nodes 2e4 {HUBS} 1000",
    f"sample fitness --nodes 1e6 {HUBS} 20 --directed",
    f"sample fitness --layers 1e6x1e4 {HUBS} 10",
    "sample fitness --nodes 1e6 --temperature 0 --mean-degree 20",
    "sample fitness --nodes 1e6 --temperature 0.3 --mean-degree 20",
    "sample fitness --nodes 1e6 --temperature inf --mean-degree 20",
    f"sample fitness --nodes 1e5 {HUBS} 20 --samples 10 --statistics all",
    "sample lattice --shape 1000x1000 --mean-degree 20",
    "sample lattice --shape 100x100x100 --open --temperature 0 --mean-degree 6",
    "sample points --nodes 1e6 --dimensions 3 --mean-degree 20",
    "sample points --nodes 1e5 --dimensions 8 --temperature 0.2 --mean-degree 20",
    "sample points --nodes 1e6 --fitness exponential --cost log --temperature 0.5 --mean-degree 20",
    "sample points --positions towns.csv --metric euclidean --mean-degree 20",
    "sample tree --tree ladder.nwk --temperature 100 --mean-degree 20",
    "sample tree --nodes 1e6 --fitness exponential --mean-degree 20",
    "sample pairs --nodes 1e6 --mean-degree 20",
    f"sample fitness --nodes 1e6 {HUBS} 20 --statistics edges --output big.txt",
    f"sample fitness --nodes 1e3 {HUBS} 20 --samples 1e3 --statistics edges --output many.npz",
    f"sample fitness --nodes 34 {HUBS} 4.6 --output tiny.txt",
    "sample fitness --nodes 1e4 --temperature 0.7 --mean-degree 10 --directed --output arcs.txt",
    f"sample fitness --layers 2e4x5e3 {HUBS} 6 --output layers.mtx",
    f"sample points {SPACE} --fitness exponential --mean-degree 10 --output roads.txt",
    f"expect fitness --nodes 1e6 {HUBS} 20",
    "expect points --nodes 1e5 --mean-degree 20",
    "sweep fitness --nodes 1e4 --mean-degree 10 --temperature 0,0.5,1,2,inf --samples 20",
    "stats big.txt",
    "stats big.txt --statistics all",
    "temperature big.txt",
    "fit big.txt --output null.json",
    "sample null.json",
    f"fit roads.txt --null distance {SPACE}",
    f"fit roads.txt --null fitness+distance {SPACE}",
    "test tiny.txt",
    "test arcs.txt --directed --samples 200 --per-node nodes.csv",
    "test layers.mtx --samples 200",
    "test roads.txt --null uniform,fitness",
    "test big.txt --samples 4",
    "test big.txt --samples 4 --null fitness",
    "urn simulate --edges 2 --steps 1e4 --samples 1e4 --weights uniform:0,2",
    "urn simulate --edges 1e6 --steps 1e7 --weights uniform:0,2",
    "urn simulate --nodes 50 --steps 1e5 --weights uniform:0,2 --events log.csv",
    "urn detect log.csv --top 200",
]


def write_inputs(folder: Path) -> None:
    chance = random.Random(1)
    for name, nodes in (("cities.csv", 5_000), ("towns.csv", 300_000)):
        centres = [(chance.uniform(0, 1e4), chance.uniform(0, 1e4)) for _ in range(nodes // 1000)]
        with (folder / name).open("w") as table:
            table.write("node,x,y\n")
            for node in range(nodes):
                index = int(len(centres) * chance.random() ** 3)
                (x, y), spread = centres[index], 5 * (1 + index % 20)
                table.write(f"{node},{chance.gauss(x, spread)},{chance.gauss(y, spread)}\n")
    leaves = 100_000
    rungs = "".join(f",n{i}:{i}):1" for i in range(1, leaves))
    (folder / "ladder.nwk").write_text("(" * (leaves - 1) + "n0:1" + rungs + ";\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    rows = []
    print(f"{'seconds':>8}{'on CPUs':>9}{'MB':>7}  command")
    with tempfile.TemporaryDirectory() as name:
        write_inputs(Path(name))
        for line in COMMANDS:
            seeded = line.startswith(("sample", "sweep", "test", "urn", "expect"))
            words = shlex.split(line) + ["--seed=1"] * seeded
            row = time_command(arguments.program.resolve(), *words, folder=name)
            rows.append(row)
            times = f"{row['seconds']:>8.3f}{row['cpu_seconds']:>9.3f}"
            print(f"{times}{row['megabytes']:>7.0f}  {line}", flush=True)
    arguments.output.write_text(json.dumps(rows, indent=1) + "\n")


if __name__ == "__main__":
    main()
