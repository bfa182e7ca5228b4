"""What a render does first and last."""

import importlib
import json
import os
import signal
import sys
from pathlib import Path

from IPython.core.getipython import get_ipython

from parlour.article._build import checks, citation, manuscript, source
from parlour.article._checking.ledger import Claim, ClaimError
from parlour.article.claims import all_claims, checked
from parlour.article.typeset import Markup, table

_FOR_FILTERS = Path(".build")
# A line break in a table's cell, for which Markdown has no sign.
_NEW_LINE = r"`<br>`{=html}`#linebreak();`{=typst}`\newline{}`{=latex}"


def begin(*, part_of: str | None = None) -> None:
    """Makes warnings errors, shares out the checks, and packs the source.

    If `paper.qmd` is only a part of an article, `part_of` is the path of the whole.
    """
    _ignore_interrupts_between_cells()
    _refuse_latex_pdf()
    # On a new machine this may log a notice, which in a visible cell would stop the render.
    importlib.import_module("matplotlib.font_manager")
    checks.stop_at_warnings()
    text = manuscript.read(manuscript.PAPER)
    labels = manuscript.labels(text)
    if part_of is None:
        _refuse_unstated_claims()
    checks.share()
    if "check_folds()" not in text:
        raise ClaimError("paper.qmd must end by including sections/_folds.qmd, its last check")

    article = manuscript.names(manuscript.read(Path(part_of))) if part_of else {}
    elsewhere = {label: name for label, name in article.items() if label not in labels}
    _FOR_FILTERS.mkdir(exist_ok=True)
    (_FOR_FILTERS / "elsewhere.json").write_text(json.dumps(elsewhere), "utf-8")
    (_FOR_FILTERS / "python").write_text(sys.executable, "utf-8")
    if part_of is None:
        citation.update_cff()
        source.pack()


def finish() -> list[Claim]:
    """The claims in the text's order, once all have passed, with those that stand in cells."""
    claims = all_claims()
    labels = manuscript.labels(manuscript.read(manuscript.PAPER))
    due = [label for label, needed in labels.items() if needed or label in claims]
    for label in due:
        checked(label)
    if source.ZIP.exists():
        source.expect_imports_packed()
    return [claims[label] for label in due]


def _ignore_interrupts_between_cells() -> None:
    """After a failure Quarto interrupts the kernel, which would report that too.

    The kernel listens for interrupts again as each cell starts, so Ctrl-C still stops one.
    """
    if shell := get_ipython():
        shell.events.register("post_execute", lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))


def _refuse_latex_pdf() -> None:
    """`--to pdf` goes through TeX, and would replace the article with a plainer one."""
    if info := os.environ.get("QUARTO_EXECUTE_INFO"):
        wanted = json.loads(Path(info).read_text("utf-8"))["format"]["identifier"]
        if wanted["base-format"] == "pdf":
            raise RuntimeError(
                "The PDF is set by Typst, and needs no TeX: use --to typst in place of --to pdf. "
                "For LaTeX source, run `make arxiv`."
            )


def _refuse_unstated_claims() -> None:
    stated = manuscript.labels(manuscript.read(manuscript.PAPER))
    if unstated := sorted(all_claims().keys() - stated):
        raise ClaimError(f"Claim {unstated[0]} has a check, but is not stated")


def audit() -> Markup:
    """The table of all claims, with their labels, their support and their checks."""
    _refuse_unstated_claims()  # again, now that cells may have added some
    rows = [
        (
            Markup(f"@{c.label}{_NEW_LINE}`{c.label}`"),
            c.title,
            "not proved" if c.is_conjecture else c.kind.value,
            Markup(c.report.how),
        )
        for c in finish()
    ]
    head = ["Number, label", "Claim", "Support", "Check, and its range"]
    return table(head, rows, widths=[22, 21, 11, 46])
