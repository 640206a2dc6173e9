"""Times jobs of every kind through the command line, Python and C++, on each device. See bench/run.

The inputs are ones that the code was not tuned to. A job must give the same report, but for its
times, through every interface and on every device. A command's time includes starting it; the
others' do not. All but long jobs are run several times, and the best time counts.
"""

import argparse
import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from commands import time_process
from survey_jobs import COMMANDS, LIBRARY_CALLS, PYTHON_CALLS, parse, write_inputs

INTERFACES = ("command", "Python", "C++")
JOBS = {
    **dict.fromkeys(COMMANDS, INTERFACES),
    **dict.fromkeys(LIBRARY_CALLS, ("Python", "C++")),
    **dict.fromkeys(PYTHON_CALLS, ("Python",)),
}
LEAST_SECONDS = 0.2  # For which a job is repeated.
LONG_SECONDS = 3  # A job that takes longer runs only once.
UNSEEDED = ("stats", "fit", "temperature")
ON_ANY_DEVICE = ("sample", "sweep", "stats", "test", "urn", "hold", "stream")


def run_once(
    interface: str, line: str, build: Path, folder: Path
) -> tuple[list[float], float, Any]:
    """The times of a job in one process, the peak memory of that in MB, and the job's report."""
    if interface == "command":
        words = [*line.split(), "--quiet", "--json"]
        usage, report = time_process([build / "fermigraph", *words], folder)
        return [usage["seconds"]], usage["megabytes"], report
    python = [sys.executable, str(Path(__file__).resolve().with_name("survey_python.py"))]
    program = python if interface == "Python" else [str(build / "fermigraph_survey")]
    job = json.dumps(parse(line) | {"least_seconds": LEAST_SECONDS})
    usage, answer = time_process([*program, job], folder)
    return answer["times"], usage["megabytes"], answer["report"]


def measure(interface: str, line: str, build: Path, folder: Path) -> tuple[dict[str, Any], Any]:
    """The best time of a job, and its report."""
    times: list[float] = []
    # A first run can take twice as long, where the system has to find new memory for it.
    while sum(times) < (LONG_SECONDS if len(times) < 2 else LEAST_SECONDS):
        more, megabytes, report = run_once(interface, line, build, folder)
        times += more
    return {"seconds": min(times), "megabytes": megabytes, "stages": report.get("seconds")}, report


def comparable(report: Any) -> Any:
    if isinstance(report, list):
        return [comparable(item) for item in report]
    if isinstance(report, dict):
        free = ("seconds", "device", "input", "output")
        return {key: comparable(value) for key, value in report.items() if key not in free}
    return report


def survey(line: str, devices: list[str], build: Path, folder: Path) -> list[dict[str, Any]]:
    """Prints and returns a row for each device that can run the job."""
    write_inputs(line, build / "fermigraph", folder)
    rows, reports = [], []
    for device in devices if line.startswith(ON_ANY_DEVICE) else ["cpu"]:
        options = "" if line.startswith(UNSEEDED) else " --seed 1"
        options += f" --device {device}" if line.startswith(ON_ANY_DEVICE) else ""
        row: dict[str, Any] = {"job": line, "device": device}
        for interface in JOBS[line]:
            row[interface], report = measure(interface, line + options, build, folder)
            reports.append(comparable(report))
            if reports[-1] != reports[0]:
                sys.exit(f"{line} gives another result through {interface} on {device}")
        times = (f"{1e3 * row[name]['seconds']:.3f}" if name in row else "-" for name in INTERFACES)
        peak = max(row[name]["megabytes"] for name in JOBS[line])
        print(*(f"{time:>11}" for time in times), f"{peak:>6.0f}  {device:<7}{line}", flush=True)
        rows.append(row)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("pattern", nargs="?", default="", help="runs only the jobs that it matches")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    lines = [line for line in JOBS if re.search(arguments.pattern, line)]
    if not lines:
        sys.exit("\n".join([f"no job matches {arguments.pattern}; they are:", *JOBS]))
    os.environ["PYTHONPATH"] = str(build / "python")
    _, machine = time_process([build / "fermigraph", "devices", "--json"])
    devices = ["cpu", *(f"cuda:{gpu['index']}" for gpu in machine["gpus"])]
    print(*(f"{name + ' ms':>11}" for name in INTERFACES), f"{'MB':>6}  device job")
    with tempfile.TemporaryDirectory() as folder:
        rows = [row for line in lines for row in survey(line, devices, build, Path(folder))]
    results = json.dumps({"machine": machine, "rows": rows}, indent=1)
    (build / "survey.json").write_text(results + "\n")


if __name__ == "__main__":
    main()
