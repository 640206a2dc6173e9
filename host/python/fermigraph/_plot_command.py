"""`fermigraph plot`, the one command that runs in Python."""

import argparse
import importlib.util
import sys
from pathlib import Path

from fermigraph import _core
from fermigraph._commands import load_result


def plot_command(arguments: list[str]) -> int:
    """Returns the exit status: 2 for bad usage or input, and 1 for any other failure."""
    parser = argparse.ArgumentParser(
        "fermigraph plot",
        description="Draw a result that --json printed.",
        epilog="Example: fermigraph test votes.txt --json | fermigraph plot - --output votes.pdf",
    )
    parser.add_argument("result", metavar="RESULT", help="a JSON file; - is standard input")
    parser.add_argument(
        "--output", metavar="FILE", required=True, help="such as .png, .pdf or .svg"
    )
    parser.add_argument("--statistics", metavar="LIST", help="the panels; default: all that vary")
    given = parser.parse_args(arguments)
    if importlib.util.find_spec("matplotlib") is None:
        return _fail("plot needs matplotlib; run `pip install matplotlib`", 1)
    import matplotlib
    from matplotlib.backend_bases import FigureCanvasBase

    matplotlib.use("agg")
    formats = FigureCanvasBase.get_supported_filetypes()
    if Path(given.output).suffix.lower().removeprefix(".") not in formats:
        return _fail(f"--output is '{given.output}'; end it with .png, .pdf or .svg", 2)
    try:
        _core.check_outputs([given.output], [given.result])
        load_result(given.result).plot(given.statistics, output=given.output)
    except _core.InputError as error:
        return _fail(str(error), 2)
    except (KeyError, TypeError) as error:
        return _fail(f"{given.result} is damaged, or from another release: {error!r}", 2)
    except OSError as error:
        return _fail(str(error), 1)
    return 0


def _fail(message: str, status: int) -> int:
    print(f"fermigraph: {message}", file=sys.stderr)
    return status
