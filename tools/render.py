"""The one way in which `make` renders: `python -m tools.render html typst` writes the article.

Quarto executes the document for the first format. The others are set from the notebook that this
leaves, side by side with the first. All of it happens in temporary folders that link to the
checkout, so a failure changes nothing there, and nothing is kept for the next render.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import yaml

from tools import ROOT, toolchain
from tools.transcript import Transcript

# A render writes to these, so its folder has its own.
_OWN = re.compile(r"paper(\..*|_files)|_quarto\.yml|figures|_output|\.build|\.quarto|\.git.*")
_ENDINGS = {"typst": "pdf", "latex": "tex"}


def _prepare(folder: Path, document: str, settings: Mapping[str, Any]) -> None:
    """Makes a folder into a Quarto project with one document, and the checkout's other files."""
    folder.mkdir()
    for path in ROOT.iterdir():
        if not _OWN.fullmatch(path.name):
            (folder / path.name).symlink_to(path, path.is_dir())
    project = yaml.safe_load((ROOT / "_quarto.yml").read_text("utf-8"))
    project |= {"project": {"render": [document]}, "keep-ipynb": True, **settings}
    (folder / "_quarto.yml").write_text(yaml.safe_dump(project, sort_keys=False), "utf-8")


@contextmanager
def rendered(
    formats: Sequence[str], text: str = "", settings: Mapping[str, Any] = {}
) -> Iterator[Path]:
    """A temporary folder with `paper.html`, `paper.pdf` and so on. Exits if any format fails.

    `text` stands in for `paper.qmd`, and `settings` are added to those of `_quarto.yml`.
    """
    command, environment = toolchain.quarto()
    with tempfile.TemporaryDirectory(prefix="parlour-") as temporary, ExitStack() as running:
        environment["PARLOUR_REPORTS"] = temporary

        def start(folder: Path, document: str, to: str) -> Transcript:
            quarto = subprocess.Popen(
                [*command, "render", document, f"--to={to}"],
                cwd=folder,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
            return Transcript(running.enter_context(quarto), ROOT)

        first, *others = (Path(temporary, to) for to in formats)
        _prepare(first, "paper.qmd", settings)
        (first / "paper.qmd").write_text(text or (ROOT / "paper.qmd").read_text("utf-8"), "utf-8")
        if (ROOT / "figures").exists():
            shutil.copytree(ROOT / "figures", first / "figures")
        print("Running the checks and the cells", flush=True)
        checks = [sys.executable, "-m", "parlour.article._build.checks"]
        ahead = subprocess.Popen(checks, cwd=first, env=environment, stdout=DEVNULL, stderr=DEVNULL)
        running.callback(running.enter_context(ahead).kill)
        runs = [start(first, "paper.qmd", first.name)]
        runs[0].follow_execution()

        print(f"Typesetting: {', '.join(formats)}", flush=True)
        for folder in others:
            _prepare(folder, "paper.ipynb", settings)
            shutil.copy(first / "paper.quarto_ipynb", folder / "paper.ipynb")
            for made in (".build", "figures"):
                (folder / made).symlink_to(first / made, target_is_directory=True)
            runs.append(start(folder, "paper.ipynb", folder.name))
        for run in runs:
            run.finish()
        for folder in others:
            (folder / output(folder.name)).rename(first / output(folder.name))
        yield first


def output(to: str) -> str:
    """The name of the file that Quarto writes for a format."""
    return f"paper.{_ENDINGS.get(to, to)}"


def publish(content: bytes, target: Path) -> None:
    """Replaces a file in one step, so that nobody finds it half written."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}")
    draft.write_bytes(content)
    draft.replace(target)
    print(f"Wrote {target.relative_to(ROOT)}")


def main(*formats: str) -> None:
    with rendered(formats) as folder:
        for figure in sorted(folder.glob("figures/*.svg")):
            kept = ROOT / "figures" / figure.name
            if not kept.exists() or kept.read_bytes() != figure.read_bytes():
                publish(figure.read_bytes(), kept)
        for name in map(output, formats):
            publish((folder / name).read_bytes(), ROOT / "_output" / name)


if __name__ == "__main__":
    main(*sys.argv[1:])
