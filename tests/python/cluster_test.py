"""Real worker processes give the result of a single one."""

import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import distributed
import numpy as np
import pytest
from cases import KARATE, URN, comparable, same_graphs, squares

import fermigraph as fg

MODEL = fg.fitness(300, temperature=1.5, mean_degree=8, seed=1)
JOBS = [
    lambda **k: MODEL.statistics(101, seed=2, first_sample=5, statistics=["all", squares], **k),
    lambda **k: fg.test(KARATE, ["degrees", "fitness", fg.ring(34, mu=2)], samples=99, seed=2, **k),
    lambda **k: fg.urn.simulate(23, steps=1000, seed=2, **URN, **k),
]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_pool_of_processes(start):
    # The parent's threads are running when it forks.
    alone = [comparable(job(threads=4)) for job in JOBS]
    ensemble = MODEL.sample(200, seed=1)
    with ProcessPoolExecutor(2, multiprocessing.get_context(start)) as pool:
        assert [
            comparable(job(executor=pool, parts=np.int64(7), threads=4)) for job in JOBS
        ] == alone
        assert same_graphs(pool.submit(MODEL.sample, 200, seed=1).result(), ensemble)
        with pytest.raises(fg.InputError, match="convention is 'gephi'"):
            MODEL.statistics(10, convention="gephi", executor=pool)


def test_a_dask_cluster_that_loses_a_worker(tmp_path):
    killed = tmp_path / "killed"

    def fatal(graph):
        """Kills the first worker that calls it, in the middle of its part."""
        try:
            killed.touch(exist_ok=False)
        except FileExistsError:
            return len(graph.edges)
        killed.write_text(str(os.getpid()))
        os.kill(os.getpid(), signal.SIGKILL)

    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", processes=True, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        workers = set(client.run(os.getpid).values())
        executor = client.get_executor()
        for job in JOBS:
            assert comparable(job(executor=executor, parts=5)) == comparable(job())
        run = {"samples": 200, "seed": 3, "statistics": ["triangles", fatal]}
        survived = MODEL.statistics(**run, executor=executor, parts=10)
        with pytest.raises(TypeError, match="get_executor"):
            MODEL.statistics(5, executor=client)
    assert int(killed.read_text()) in workers - {os.getpid()}
    assert comparable(survived) == comparable(MODEL.statistics(**run))


def test_workers_write_a_file_for_each_sample():
    with ThreadPoolExecutor(2) as pool:
        MODEL.statistics(3, seed=1, output="spread/g{}.tsv", executor=pool)
        for refused in ({"output": "one.csv"}, {"per_node": True}):
            with pytest.raises(fg.InputError, match="leave it out"):
                MODEL.statistics(3, executor=pool, **refused)
    MODEL.statistics(3, seed=1, output="alone/g{}.tsv")
    for name in ("g0.tsv", "g1.tsv", "g2.tsv"):
        assert Path("spread", name).read_bytes() == Path("alone", name).read_bytes()
