"""The `fermigraph` command. It lies outside the package, so that it starts without NumPy."""

import os
import sys
from pathlib import Path


def main() -> None:
    if sys.argv[1:2] == ["plot"]:
        from fermigraph._plot_command import plot_command

        sys.exit(plot_command(sys.argv[2:]))
    program = Path(__file__).parent / "fermigraph" / "native" / "fermigraph"
    os.execv(program, ["fermigraph", *sys.argv[1:]])
