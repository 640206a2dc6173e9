"""Runs the commands that the README and the docs show, with fewer nodes and on stand-in files."""

import os
import random
import re
import subprocess
from pathlib import Path

import pytest
from program import PROGRAM, ROOT, result

# The Python tests run the Slurm array and `plot`, and `bench` is a test of its own.
ELSEWHERE = re.compile(r"SLURM|part\*|fermigraph (plot|bench)")


def commands(page):
    blocks = re.findall(r"^```sh\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)
    lines = (
        "".join(blocks).replace("\\\n", "").replace("build/fermigraph", "fermigraph").splitlines()
    )
    shown = [
        line for line in lines if line.startswith("fermigraph ") and not ELSEWHERE.search(line)
    ]
    return [re.sub(r"--nodes 1e[456]", "--nodes 500", line) for line in shown]


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if commands(page)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = tmp_path_factory.mktemp("docs")
    chance = random.Random(1)
    result(
        "sample fitness --nodes 200 --temperature 2 --mean-degree 6 --seed 1 --output g.tsv",
        cwd=files,
    )
    rows = (files / "g.tsv").read_text().splitlines()
    edges = [row.split()[-2:] for row in rows if row[0].isdigit()]
    plain = "".join(f"{a}\t{b}\n" for a, b in edges)
    weighted = [(int(a), int(b), chance.paretovariate(1)) for a, b in edges]
    tree = [f"bird{i}:1" for i in range(32)]
    while len(tree) > 1:
        tree = [f"({a},{b}):1" for a, b in zip(tree[::2], tree[1::2], strict=True)]
    texts = {
        "votes.txt": plain,
        "network.tsv": plain,
        "out.opsahl-usairport": plain,
        "flights.csv": "source,target,weight\n" + "".join(f"{a},{b},{w}\n" for a, b, w in weighted),
        "coauthors.mtx": f"%%MatrixMarket matrix coordinate real symmetric\n200 200 {len(edges)}\n"
        + "".join(f"{b + 1} {a + 1} {w}\n" for a, b, w in weighted),
        "airports.csv": "node,latitude,longitude\n"
        + "".join(
            f"{i},{chance.uniform(25, 50)},{chance.uniform(-120, -70)}\n" for i in range(200)
        ),
        "countries.csv": "country,gdp\n"
        + "".join(f"c{i},{chance.paretovariate(1)}\n" for i in range(200)),
        "birds.nwk": tree[0] + ";\n",
    }
    for name, text in texts.items():
        (files / name).write_text(text)
    urn = "--nodes 80 --directed --steps 2e4 --weights uniform:0,2 --seed 1"
    result(f"urn simulate {urn} --events trade.csv", cwd=files)
    return files


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_of_a_page(folder, page):
    path = {"PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"}
    for line in commands(page):
        done = subprocess.run(
            ["bash", "-c", line],
            cwd=folder,
            env=os.environ | path,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, f"{line}\n{done.stderr}"
