"""Times a whole command, as its user waits for it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any


def time_process(
    command: Sequence[str | Path], folder: Path | None = None
) -> tuple[dict[str, Any], Any]:
    """Its wall time, processor time and peak memory; and the JSON that it prints."""
    start = time.perf_counter()
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(command, stdout=output, cwd=folder) as job:
            _, status, usage = os.wait4(job.pid, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            sys.exit(f"{' '.join(map(str, command))} failed")
        output.seek(0)
        return {
            "seconds": seconds,
            "cpu_seconds": usage.ru_utime + usage.ru_stime,
            "megabytes": usage.ru_maxrss / 1e3,
        }, json.load(output)


def time_command(program: Path, *words: str) -> dict[str, Any]:
    """The same for one of fermigraph's commands, with the time that it reports for each stage."""
    usage, report = time_process([program, *words, "--quiet", "--json"])
    return {"command": " ".join(words), **usage, "stages": report["seconds"]}
