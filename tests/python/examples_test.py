"""Runs the examples of the README and the docs."""

import os
import re
import runpy
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from cases import comparable
from program import PROGRAM, ROOT, result

import fermigraph as fg


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


PAGES = [page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if blocks(page, "python")]
NEEDS_GPU = 'device="cuda"'


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_python_of_a_page(page):
    """Its blocks share their variables, as the cells of a notebook do."""
    names = {"__name__": "__main__"}
    for code in blocks(page, "python"):
        if NEEDS_GPU not in code:
            exec(compile(code, page.name, "exec"), names)
    assert names["fg"] is fg


def test_the_examples_on_a_gpu():
    if not (fg.devices()["gpus"] and find_spec("torch")):
        pytest.skip("they need a GPU and PyTorch")
    (code,) = (code for page in PAGES for code in blocks(page, "python") if NEEDS_GPU in code)
    names = {"fg": fg}
    exec(code, names)
    assert names["edges"].is_cuda


def test_the_slurm_array_gives_the_single_run():
    script, merging = blocks(ROOT / "docs/clusters.md", "sh")[-2:]
    result("sample ring --nodes 30 --mu 2 --seed 1 --output network{}.tsv")
    Path("network0.tsv").rename("network.tsv")
    first, last = map(int, re.search(r"--array=(\d+)-(\d+)", script).groups())
    settings = os.environ | {"PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"}
    for task in range(first, last + 1):
        environment = settings | {"SLURM_ARRAY_TASK_ID": str(task)}
        subprocess.run(["bash", "-ec", script], env=environment, check=True)
    subprocess.run(["bash", "-ec", merging], env=settings, check=True)
    whole = result("test network.tsv --seed 7 --samples 10000")
    assert comparable(fg.load_result("result.json")) == comparable(whole)


def test_the_figures_of_the_papers(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["paper_figures.py", "figures"])
    runpy.run_path(ROOT / "docs/paper_figures.py", run_name="__main__")
    assert len(list(Path("figures").glob("*.png"))) == 4
    # The turning point's sd is 6 about a mean of 1242, by docs/urns.md; this allows five of them.
    label = sys.modules["matplotlib.pyplot"].gcf().axes[1].lines[0].get_label()
    assert abs(int(label.split()[-1]) - 1242) <= 30
