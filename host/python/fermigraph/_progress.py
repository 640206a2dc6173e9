"""The progress bar of a long call."""

import sys
import time
from collections.abc import Callable
from typing import Any

_QUIET_SECONDS = 1


class Progress:
    def __init__(self, choice: bool | Callable[[str, float], object] | None) -> None:
        self._choice = choice
        self._start = time.monotonic()
        self._stage = ""
        self._bar: Any = None

    def __call__(self, stage: str, fraction: float) -> None:
        if callable(self._choice):
            self._choice(stage, fraction)
        elif time.monotonic() - self._start > _QUIET_SECONDS and self._wanted():
            self._draw(stage, fraction)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _wanted(self) -> bool:
        if self._choice is None:
            return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        return bool(self._choice)

    def _draw(self, stage: str, fraction: float) -> None:
        from tqdm import tqdm

        if stage != self._stage:
            self.close()
            self._stage = stage
            form = "{l_bar}{bar}| {elapsed}, {remaining} left"
            self._bar = tqdm(desc=stage, total=1, initial=fraction, leave=False, bar_format=form)
        self._bar.n = min(fraction, 1)
        self._bar.refresh()
