"""The first and last steps of a render, without Quarto."""

import warnings
from contextlib import nullcontext

import pytest

from parlour.article import ClaimError
from parlour.article._build import checks, render
from tests.article import sections

CELL = """```{python}
from parlour.article import Kind, Report, claim, holds

@claim("thm-a", Kind.PROVED)
def doubling():
    holds("n + n == 2*n", n=range(3))
    return Report("Three cases.")
```"""


@pytest.fixture
def begin(project, no_claims):
    """Begins the render of a text."""
    project.write("CITATION.cff", "type: software")

    def begin(text):
        project.write("paper.qmd", project.front + text)
        with warnings.catch_warnings():
            render.begin()

    return begin


def test_a_claim_in_a_cell_is_checked_by_the_end(begin):
    begin("::: {#thm-a}\n:::\n\n`{python} check_folds()`")
    with pytest.raises(ClaimError, match="thm-a has no check"):
        render.finish()
    sections.run(CELL.replace("2*n", "3*n"), "cell")
    with pytest.raises(ClaimError, match=r"thm-a .* fails"):
        render.finish()
    sections.run(CELL, "cell")  # as when a mended cell is run again
    assert "Three cases." in render.audit()


def test_a_check_with_no_statement_stops_at_once(begin):
    sections.run(CELL, "cell")
    with pytest.raises(ClaimError, match="thm-a has a check, but is not stated"):
        begin("Nothing.")


def test_a_check_in_a_cell_needs_a_statement_too(begin):
    begin("`{python} check_folds()`")
    sections.run(CELL, "cell")
    with pytest.raises(ClaimError, match="thm-a has a check, but is not stated"):
        render.audit()


def test_the_last_step_cannot_be_left_out(begin):
    with pytest.raises(ClaimError, match=r"sections/_folds\.qmd"):
        begin("::: {#thm-a}\n:::\n")


@pytest.mark.parametrize(
    ("module", "kind", "stops"),
    [
        ("matplotlib._mathtext", "DeprecationWarning", False),
        ("matplotlib._mathtext", "type('Both', (UserWarning, DeprecationWarning), {})", False),
        ("scipy.stats", "FutureWarning", False),
        ("numpy", "RuntimeWarning", True),
        ("parlour.cards", "DeprecationWarning", True),
        ("__main__", "FutureWarning", True),
    ],
)
def test_only_a_deprecation_inside_a_library_is_let_pass(module, kind, stops):
    with warnings.catch_warnings(), pytest.raises(Warning) if stops else nullcontext():
        checks.stop_at_warnings()
        exec(f"import warnings; warnings.warn('old', {kind})", {"__name__": module})
