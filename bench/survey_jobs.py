"""The jobs of the survey, as command lines, and the files that they read."""

import random
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

HUBS = "--temperature 1.5 --mean-degree"
SPACE = "--positions cities.csv --metric euclidean"
SMALL = f"fitness --nodes 30 {HUBS} 6"
MEDIUM = f"fitness --nodes 1e5 {HUBS} 20"
LARGE = f"fitness --nodes 1e6 {HUBS} 20"
URN = "--weights uniform:0,2"

COMMANDS = [
    f"sample {SMALL}",
    "sample uniform --nodes 30 --mean-degree 6 --samples 1e6",
    f"sample {SMALL} --samples 1e6 --directed",
    "sample uniform --nodes 200 --probability 0.5 --samples 1e5",
    f"sample fitness --nodes 200 {HUBS} 100 --samples 1e4 --directed",
    f"sample fitness --nodes 1e3 {HUBS} 1 --samples 1e4",
    f"sample fitness --nodes 1e7 {HUBS} 1",
    f"sample fitness --nodes 2e4 {HUBS} 1000",
    f"sample {LARGE} --directed",
    f"sample fitness --layers 1e6x1e4 {HUBS} 10",
    "sample fitness --nodes 1e6 --temperature 0 --mean-degree 20",
    "sample fitness --nodes 1e6 --temperature 0.3 --mean-degree 20",
    "sample fitness --nodes 1e6 --temperature inf --mean-degree 20",
    f"sample {MEDIUM} --samples 10 --statistics all",
    "sample ring --nodes 1e6 --fitness exponential --mean-degree 20",
    "sample lattice --shape 1000x1000 --mean-degree 20",
    "sample lattice --shape 100x100x100 --open --temperature 0 --mean-degree 6",
    "sample points --nodes 1e6 --dimensions 3 --mean-degree 20",
    "sample points --nodes 1e5 --dimensions 8 --temperature 0.2 --mean-degree 20",
    "sample points --nodes 1e6 --fitness exponential --cost log --temperature 0.5 --mean-degree 20",
    "sample points --positions towns.csv --metric euclidean --mean-degree 20",
    "sample tree --tree ladder.nwk --temperature 100 --mean-degree 20",
    "sample tree --nodes 1e6 --fitness exponential --mean-degree 20",
    "sample pairs --nodes 1e6 --mean-degree 20",
    "sample weights --network strengths.csv --mean-degree 10",
    "sample null.json",
    f"sample {LARGE} --statistics edges --output out.txt",
    f"sample fitness --nodes 1e3 {HUBS} 20 --samples 1e3 --statistics edges --output out.npz",
    f"expect {SMALL}",
    f"expect {LARGE}",
    "expect points --nodes 1e5 --mean-degree 20",
    "sweep fitness --nodes 1e4 --mean-degree 10 --temperature 0,0.5,1,2,inf --samples 20",
    "stats tiny.txt",
    "stats big.txt --statistics edges",
    "stats big.txt",
    "stats big.txt --statistics all",
    "temperature big.txt",
    "fit tiny.txt",
    "fit big.txt --output out.json",
    f"fit roads.txt --null distance {SPACE}",
    f"fit roads.txt --null fitness+distance {SPACE}",
    "test tiny.txt",
    "test arcs.txt --directed --samples 200 --per-node out.csv",
    "test layers.mtx --samples 200",
    "test roads.txt --null uniform,fitness",
    "test big.txt --samples 4",
    "test big.txt --samples 4 --null fitness",
    f"urn simulate --edges 2 --steps 100 {URN}",
    f"urn simulate --edges 2 --steps 1e4 --samples 1e4 {URN}",
    f"urn simulate --edges 1e6 --steps 1e7 {URN}",
    f"urn simulate --nodes 50 --steps 1e6 {URN} --events out.csv",
    "urn detect log.csv --top 200",
]

# These two put graphs in memory, so they have no command. Their model is made beforehand.
LIBRARY_CALLS = [
    f"hold {SMALL}",
    f"hold {SMALL} --samples 1e6",
    f"hold {LARGE} --samples 4",
    f"stream {SMALL} --samples 1e6",
    f"stream {LARGE} --samples 4",
]

FORMS = ("scipy", "pandas", "networkx", "igraph")
CONVERSIONS = [f"to_{form}" for form in FORMS]
CONVERSIONS += [f"from_{form}" for form in (*FORMS, "numpy", "labels", "tuples")]
PYTHON_CALLS = [
    "import fermigraph",
    f"iterate {SMALL} --samples 1e6",
    f"custom {SMALL} --samples 1e4",
    *(f"{conversion} {model}" for conversion in CONVERSIONS for model in (SMALL, MEDIUM)),
]


def parse(line: str) -> dict[str, Any]:
    """A job's command, its model or file, and its options as Python's keywords."""
    head, *options = line.split(" --")
    command, *subject = head.replace("urn ", "urn_").split()
    keywords = {}
    for option in options:
        name, _, text = option.partition(" ")
        keywords[name.replace("-", "_")] = value_of(text) if text else True
    return {"command": command, "subject": "".join(subject), "keywords": keywords}


def value_of(text: str) -> Any:
    """A number, a list of numbers, or else the text. JSON has no infinity, so that stays text."""
    words = text.replace("x", ",").split(",")
    try:
        numbers = [word if word == "inf" else float(word) for word in words]
    except ValueError:
        return text
    return numbers if len(numbers) > 1 else numbers[0]


def write_places(nodes: int, path: Path) -> None:
    """In clusters of very unequal sizes."""
    chance = random.Random(1)
    centres = [(chance.uniform(0, 1e4), chance.uniform(0, 1e4)) for _ in range(nodes // 1000)]
    with path.open("w") as table:
        table.write("node,x,y\n")
        for node in range(nodes):
            index = int(len(centres) * chance.random() ** 3)
            (x, y), spread = centres[index], 5 * (1 + index % 20)
            table.write(f"{node},{chance.gauss(x, spread)},{chance.gauss(y, spread)}\n")


def write_ladder(leaves: int, path: Path) -> None:
    rungs = "".join(f",n{i}:{i}):1" for i in range(1, leaves))
    path.write_text("(" * (leaves - 1) + "n0:1" + rungs + ";\n")


WRITERS: dict[str, Callable[[Path], None]] = {
    "cities.csv": partial(write_places, 5_000),
    "towns.csv": partial(write_places, 300_000),
    "ladder.nwk": partial(write_ladder, 100_000),
}
# The other inputs are written by these commands, each of which lacks only the file's name.
RECIPES = {
    "tiny.txt": f"sample fitness --nodes 34 {HUBS} 4.6 --seed 1 --output",
    "big.txt": f"sample {LARGE} --statistics edges --seed 1 --output",
    "arcs.txt": "sample fitness --nodes 1e4 --temperature 0.7 --mean-degree 10 --directed --seed 1"
    " --output",
    "layers.mtx": f"sample fitness --layers 2e4x5e3 {HUBS} 6 --seed 1 --output",
    "roads.txt": f"sample points {SPACE} --fitness exponential --mean-degree 10 --seed 1 --output",
    "null.json": "fit big.txt --output",
    "strengths.csv": f"urn simulate --nodes 1000 --steps 1e6 {URN} --seed 1 --output",
    "log.csv": f"urn simulate --nodes 50 --steps 1e5 {URN} --seed 1 --events",
}


def write_inputs(line: str, program: Path, folder: Path) -> None:
    """Those that a command line names, and that the folder does not yet hold."""
    for word in line.split():
        if word in WRITERS and not (folder / word).exists():
            WRITERS[word](folder / word)
        elif word in RECIPES and not (folder / word).exists():
            write_inputs(RECIPES[word], program, folder)
            words = [*RECIPES[word].split(), word, "--quiet"]
            subprocess.run([program, *words], cwd=folder, stdout=subprocess.DEVNULL, check=True)
