"""Reads what Quarto prints, and passes on only its progress and the cause of a failure."""

import re
import subprocess
import sys
from pathlib import Path

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_CELL = re.compile(r"Cell (\d+/\d+): '(.*?)'")
_NOISE = re.compile(r"(?m)^(pandoc|metadata) *\n(  .*\n)*|^WARN: Error encountered.*")
_FAILED_CELL = re.compile(r"(?s)An error occurred while executing the following cell:.*?-{18}\n\n")


class Transcript:
    """A run of Quarto on the sections under `root`."""

    def __init__(self, quarto: "subprocess.Popen[str]", root: Path) -> None:
        assert quarto.stdout
        self._quarto, self._root = quarto, root
        self._lines = (_COLOUR.sub("", line) for line in quarto.stdout)
        self._said: list[str] = []
        self._cell = ""

    def follow_execution(self) -> None:
        """Shows each cell, and returns once all have run. Exits if one fails."""
        for line in self._lines:
            if line.strip() == "pandoc":
                _show("")
                self._said, self._cell = [line], ""
                return
            if cell := _CELL.search(line):
                _show(f"Cell {cell[1]}: {cell[2]}")
                self._said, self._cell = [], cell[2]
            else:
                self._said.append(line)
        _show("")
        self.finish()

    def finish(self) -> None:
        """Waits for the end, and exits with the cause if it is a failure."""
        said = _NOISE.sub("", "".join([*self._said, *self._lines]))
        if self._quarto.wait():
            cause = _FAILED_CELL.sub("", said).strip()
            raise SystemExit(f"The render stopped{self._place(cause)}.\n{cause}")

    def _place(self, cause: str) -> str:
        """The section that states the false claim, or else the one that has the last cell run."""
        claim = re.search(r"Claim ([\w-]+)", cause)
        for label in filter(None, [claim and claim[1], self._cell]):
            mention = re.compile(rf"(?m)(\{{[^}}]*#|^#\| label: *){re.escape(label)}(?![\w-])")
            for path in sorted(self._root.glob("sections/*.qmd")):
                if mention.search(path.read_text("utf-8")):
                    cell = f", in or after the cell {label}" if label == self._cell else ""
                    return f" at {path.relative_to(self._root).as_posix()}{cell}"
        return ""


def _show(step: str) -> None:
    """On a terminal each step replaces the last, and in a log it has its own line."""
    if sys.stdout.isatty():
        print(f"\r\x1b[K  {step[:70]}\r", end="", flush=True)
    elif step:
        print(f"  {step}", flush=True)
