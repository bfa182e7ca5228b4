"""Runs ruff on the Python of each section, cells and inline expressions alike."""

import re
import subprocess
import sys

from parlour.article._build import manuscript
from tools import ROOT

# In a document, imports come where needed, a bare expression prints, and an assert is no test.
_NORMAL_IN_CELLS = "B018,E402,I001,PT"


def python_of(document: str) -> str:
    """The code of a Quarto document, with each piece on the line where the document has it."""
    lines, in_cell = [], False
    for line in document.splitlines():
        if line.startswith("```"):
            in_cell = line.startswith("```{python}")
            lines.append("")
        elif in_cell:
            lines.append(line)
        else:
            inline = re.findall(r"`\{python\} ([^`]+)`", line)
            lines.append(f"[{', '.join(inline)}]  # noqa: E501, RUF100" if inline else "")
    return "\n".join(lines) + "\n"


def main() -> int:
    """A section is linted with the files that it includes, since they may use its names."""
    sections = sorted(ROOT.glob("sections/*.qmd"))
    inner = {part for path in sections for part in manuscript.included(path, ROOT)}
    ruff = [sys.executable, "-m", "ruff", "check", "--quiet", f"--ignore={_NORMAL_IN_CELLS}"]
    texts = {path: manuscript.read(path, ROOT) for path in sections if path not in inner}
    texts[ROOT / "paper.qmd"] = (ROOT / "paper.qmd").read_text("utf-8")
    status = 0
    for path, text in texts.items():
        name = f"--stdin-filename={path.relative_to(ROOT)}.py"
        code = python_of(text).encode()
        status |= subprocess.run([*ruff, name], input=code, cwd=ROOT).returncode
    return status


if __name__ == "__main__":
    sys.exit(main())
