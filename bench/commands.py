"""Times a whole command, as its user waits for it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any


def time_command(program: Path, *words: str, folder: str | None = None) -> dict[str, Any]:
    """Its wall time, processor time, peak memory, and the time that it reports for each stage."""
    start = time.perf_counter()
    command = [str(program), *words, "--quiet", "--json"]
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(command, stdout=output, cwd=folder) as job:
            _, status, usage = os.wait4(job.pid, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            sys.exit(f"{' '.join(command)} failed")
        output.seek(0)
        stages = json.load(output)["seconds"]
    return {
        "command": " ".join(words),
        "seconds": seconds,
        "cpu_seconds": usage.ru_utime + usage.ru_stime,
        "megabytes": usage.ru_maxrss / 1e3,
        "stages": stages,
    }
