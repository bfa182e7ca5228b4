"""The sharing of checks between a render and a second process."""

import sys
from fractions import Fraction

import pytest
import sympy

from parlour.article import ClaimError, Kind, Report, checked, claim, holds
from parlour.article._build import checks
from parlour.article._checking import ledger

x = sympy.Symbol("x")


@pytest.fixture
def folder(project, no_claims, monkeypatch):
    """The shared folder, for a text that states thm-a."""
    project.write("paper.qmd", "::: {#thm-a}\n:::\n")
    (folder := project.folder / "reports").mkdir()
    monkeypatch.setenv("PARLOUR_REPORTS", str(folder))
    return folder


def register(value=None, statement="n + n == 2*n", act=lambda: None):
    """Makes the claim, and returns a list that grows each time that its check is run."""
    runs = []

    @claim("thm-a", Kind.PROVED, statement=statement)
    def doubling(statement):
        runs.append(act())
        holds(statement, n=range(3))
        return Report("Three cases.", value=value)

    return runs


def test_a_report_that_has_come_is_used_as_it_was_made(folder):
    runs = register([Fraction(1, 3), x + 1])
    checks.work_ahead(folder)
    made = checked("thm-a")
    checks.share()
    assert checked("thm-a") == made
    assert checked("thm-a") is not made
    assert holds(checked("thm-a").statement, n=[7]).tex == made.statement.tex
    assert len(runs) == 1


@pytest.mark.parametrize(
    "value", [lambda: 1, sympy.factor(2 * x + 2), Report("Another."), iter(n for n in [1])]
)
def test_a_report_that_cannot_be_sent_whole_is_made_again(folder, value):
    runs = register(value)
    checks.work_ahead(folder)
    checks.share()
    assert checked("thm-a").value is value
    assert len(runs) == 2


def test_a_false_claim_fails_in_both_processes(folder):
    register(statement="n + n == 3*n")
    with pytest.raises(ClaimError, match="thm-a"):
        checks.work_ahead(folder)
    checks.share()
    with pytest.raises(ClaimError, match="thm-a"):
        checked("thm-a")


def test_a_check_that_the_render_has_taken_is_passed_over(folder):
    runs = register()
    checks.share()
    ledger.CLAIMS["thm-a"].verify()
    checks.work_ahead(folder)
    assert len(runs) == 1


def test_an_import_that_the_zip_lacks_is_left_for_the_render_to_find(folder, project, monkeypatch):
    project.write("helper.py", "")
    monkeypatch.syspath_prepend(project.folder)
    register(act=lambda: __import__("helper"))
    with pytest.raises(RuntimeError, match=r"helper\.py"):
        checks.work_ahead(folder)
    del sys.modules["helper"]
    assert [*folder.iterdir()] == []


def test_what_a_check_prints_stays_out_of_the_cell(folder, capsys):
    runs = register(act=lambda: print("working"))
    checks.share()
    checked("thm-a")
    assert (len(runs), capsys.readouterr().out) == (1, "")
