"""How often `test` rejects networks that its null did draw, and some with added triangles.

Each network is written as a plain edge list and tested from that file. Run this file, with
FERMIGRAPH naming the program, to print the table of docs/testing.md.
"""

import csv
import random
import tempfile
from collections import Counter, defaultdict, namedtuple
from pathlib import Path

from program import result

Sizes = namedtuple("Sizes", "nodes networks samples")
LEVEL = 0.05
HUBS = "fitness --temperature 1.5 --mean-degree 5 --model-seed 1"
PLACES = "--positions places.csv --metric euclidean"


def studies(nodes):
    """For each row: the model that draws the networks, and the options of their test."""
    return {
        "degrees": (f"{HUBS} --nodes {nodes}", ""),
        "degrees, directed": (f"{HUBS} --nodes {nodes} --directed", "--directed"),
        "degrees, bipartite": (f"{HUBS} --layers {nodes // 2}x{nodes // 3}", "--bipartite"),
        "uniform": (f"uniform --nodes {nodes} --mean-degree 6.5", "--null uniform"),
        "uniform, sparse": (f"uniform --nodes {nodes} --mean-degree 3", "--null uniform"),
        "distance": (f"points {PLACES} --mean-degree 9", f"--null distance {PLACES}"),
        "fitness": (f"{HUBS} --nodes {nodes}", "--null fitness"),
        "saved model": (f"{HUBS} --nodes {nodes} --save-model model.json", "--null model.json"),
    }


def close_wedges(edges, count, chance):
    neighbors = defaultdict(list)
    for a, b in edges:
        neighbors[a].append(b)
        neighbors[b].append(a)
    while count > 0:
        a, middle = chance.sample(chance.choice(edges), 2)
        b = chance.choice(neighbors[middle])
        if b != a and b not in neighbors[a]:
            edges.append((a, b))
            neighbors[a].append(b)
            neighbors[b].append(a)
            count -= 1


def rejections(folder, study, sizes, added=0):
    """For each statistic and tail, the number of networks with a p-value of at most LEVEL."""
    nodes, networks, samples = sizes
    model, options = studies(nodes)[study]
    chance = random.Random(1)
    side = nodes**0.5
    places = (f"{i},{chance.uniform(0, side)},{chance.uniform(0, side)}\n" for i in range(nodes))
    (folder / "places.csv").write_text("node,x,y\n" + "".join(places))
    result(f"sample {model} --samples {networks} --seed 1 --output all.csv", cwd=folder)
    graphs = defaultdict(list)
    with (folder / "all.csv").open() as table:
        for row in csv.DictReader(line for line in table if not line.startswith("#")):
            graphs[int(row["sample"])].append((row["source"], row["target"]))
    counts = Counter()
    for number, edges in graphs.items():
        close_wedges(edges, added, chance)
        (folder / "one.txt").write_text("".join(f"{a} {b}\n" for a, b in edges))
        arguments = f"test one.txt {options} --samples {samples} --seed {number + 2} --threads 1"
        for name, values in result(arguments, cwd=folder)["statistics"].items():
            for tail in ("p_lower", "p_upper", "p_two_sided"):
                if values.get(tail) is not None:
                    counts[name, tail] += values[tail] <= LEVEL
    return counts


def main():
    sizes = Sizes(nodes=300, networks=500, samples=199)
    networks = sizes.networks
    with tempfile.TemporaryDirectory() as name:
        for study in studies(sizes.nodes):
            counts = rejections(Path(name), study, sizes)
            cycles = counts["triangles", "p_upper"] + counts["four_cycles", "p_upper"]
            worst = max(counts.values(), default=0)
            print(f"| {study} | {len(counts)} | {cycles / networks:.1%} | {worst / networks:.1%} |")
        for added in (5, 10, 20):
            counts = rejections(Path(name), "degrees", sizes, added)
            found = counts["mean_clustering", "p_upper"], counts["triangles", "p_upper"]
            print(
                f"| {added} wedges closed | {found[0] / networks:.0%} | {found[1] / networks:.0%} |"
            )


if __name__ == "__main__":
    main()
