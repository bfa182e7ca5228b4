"""Reads the article's source, with its includes and its labels."""

import re
from pathlib import Path

from parlour.article.claims import all_claims

PAPER = Path("paper.qmd")

_INCLUDE = re.compile(r'(?m)^[ \t]*\{\{<\s*include\s+"?/?([^"\n]+?)"?\s*>\}\}')
_LABEL = re.compile(r"(?:(?<![(\w])#|#\|\s*label:\s*[\"']?)([a-z]{2,3}-[\w-]+)")
_STATEMENTS = ("thm", "lem", "cor", "prp", "cnj", "tbl")


def read(path: Path, root: Path | None = None) -> str:
    """The text of a document, with its includes in place and its comments gone."""
    folder = root or path.parent
    return _INCLUDE.sub(lambda match: read(folder / match[1], folder), _uncommented(path))


def _uncommented(path: Path) -> str:
    return re.sub(r"(?s)<!--.*?-->", "", path.read_text(encoding="utf-8"))


def included(path: Path, root: Path) -> list[Path]:
    """The files that a document includes, and that they include."""
    files = [root / name for name in _INCLUDE.findall(_uncommented(path))]
    return [found for file in files for found in (file, *included(file, root))]


def labels(text: str) -> dict[str, bool]:
    """Each label in order, and whether it needs a check.

    Statements and tables do. So does a numbered equation, unless it is part of a statement or of
    a proof. A figure may have one.
    """
    found: dict[str, bool] = {}
    covering: list[bool] = []
    for line in text.splitlines():
        here = _LABEL.findall(line)
        for label in here:
            needed = label.startswith(_STATEMENTS) or (label[:3] == "eq-" and not any(covering))
            found[label] = found.get(label, False) or needed
        if re.fullmatch(r":{3,}\s*", line):
            covering = covering[:-1]
        elif line.startswith(":::"):
            covering.append("proof" in line or any(label.startswith(_STATEMENTS) for label in here))
    return found


def names(article: str) -> dict[str, str]:
    """For each label, the title of its claim or section, or else the label itself, in Markdown."""
    titles = {label: f'"{claim.title}"' for label, claim in all_claims().items()}
    for title, label in re.findall(r"(?m)^#+ +(.+?) *\{[^}\n]*#(sec-[\w-]+)", article):
        titles[label] = f'"{title}"'
    return {label: titles.get(label, f"`{label}`") for label in labels(article)}
