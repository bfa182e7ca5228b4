"""The ledger of claims: each statement of the article, and the function that checks it."""

import ast
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import product
from types import SimpleNamespace
from typing import Any

import numpy as np
import sympy

from parlour._base.text import describe
from parlour.article._checking import exact, trace
from parlour.article._checking.evaluation import Case, Evaluator
from parlour.article._checking.formula import Formula
from parlour.article._checking.syntax import Clause, bounds
from parlour.article._checking.tables import uncompared_fractions, uncompared_rows
from parlour.article._checking.verdict import place, refutation


class ClaimError(AssertionError):
    """A claim is false, has no check, or is checked but never stated."""

    def _render_traceback_(self) -> list[str]:
        """What a cell shows in place of a traceback."""
        return [f"ClaimError: {self}"]


class Kind(Enum):
    """What the article offers in support of a claim."""

    PROVED = "proved"
    COMPUTED = "computed exactly"
    SIMULATED = "simulated"


class Report(SimpleNamespace):
    """What a check did and over what range, with the values that the article may print."""

    def __init__(self, how: str, **values: Any) -> None:
        super().__init__(how=how, **values)


Check = Callable[..., Report]


def expect(first: object, second: object = True, *others: object, at: object = "") -> None:
    """Fails the running check unless all the values are equal, or a lone one is true."""
    trace.current().expected.append(((first, second, *others), at))
    for other in (second, *others):
        if not _equal(first, other):
            where = f" at {describe(at)}" if not isinstance(at, str) or at else ""
            raise ClaimError(f"expected {describe(other)}, found {describe(first)}{where}")


def _equal(a: Any, b: Any) -> bool:
    """Whether values are equal, entry by entry, and whatever form a SymPy expression has."""
    if isinstance(a, np.ndarray) and b is True:
        return a.dtype == bool and a.size > 0 and bool(a.all())
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return _equal(np.asarray(a, object).tolist(), np.asarray(b, object).tolist())
    with suppress(ValueError):  # as from arrays inside them
        if a == b:
            return True
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        return a.keys() == b.keys() and all(_equal(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple) and type(a) is type(b):
        return len(a) == len(b) and all(map(_equal, a, b))
    if isinstance(a, sympy.Expr) or isinstance(b, sympy.Expr):
        with suppress(TypeError):  # the other is no number
            gap = a - b
            return not sympy.Tuple(a, b).has(sympy.Float, *exact.UNDONE) and exact.is_zero(gap)
    return False


def holds(
    statement: Formula | str, cases: Iterable[Case] | Case = ({},), /, **ranges: Iterable[Any]
) -> Formula:
    """The statement, ready to print, once it has held in every case that meets its condition.

    A case says what letters mean, and each is tried with all values from the `ranges`. A letter
    with no meaning is a symbol, and the statement must then be true for all its values.
    It raises `ClaimError` if the statement is false or undecided, or if some of it was not tried.
    """
    formula = Formula(statement) if isinstance(statement, str) else statement
    _ = formula.tex  # nothing may be evaluated that could not be printed
    if not formula.is_statement:
        raise ClaimError(f"{formula.text} is not a relation")
    trials = _trials([cases] if isinstance(cases, Mapping) else list(cases), ranges)
    evaluator, record = Evaluator(), trace.current()
    for clause, case in product(formula.clauses, trials):
        _try(clause, case, evaluator)
    for piece in formula.pieces:
        if piece not in evaluator.reached:
            raise ClaimError(f"{ast.unparse(piece)} was tried in no case")
    if not formula.parts:  # a claim's formula has its whole check in which to meet each bound
        _expect_bounds_met(formula, evaluator.signs)
    record.confirmed |= evaluator.reached
    record.signs |= evaluator.signs
    record.held.append((formula, trials))
    return formula


def _trials(cases: list[Case], ranges: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    """Each case with each choice of values from the ranges."""
    for name, values in ranges.items():
        if not isinstance(values, Iterable):
            raise TypeError(f"{name}: expected the values to try, as a list or a range")
        if any(name in case for case in cases):
            raise ClaimError(f"both a case and a range give {name}; give it in only one of them")
    grid = [dict(zip(ranges, values, strict=True)) for values in product(*ranges.values())]
    for case in cases:
        for weight, outcome in case.get("law", ()):
            if twice := sorted(outcome.keys() & {*case, *ranges}):
                raise ClaimError(f"the law gives {twice[0]}, so no case or range may give it too")
            if sympy.S(weight).is_negative:
                raise ClaimError(f"the law has the negative weight {weight}")
    return [{**case, **values} for case in cases for values in grid]


def _try(clause: Clause, case: Case, evaluator: Evaluator) -> None:
    try:
        found = refutation(clause, case, evaluator)
    except Exception as error:
        undecided = isinstance(error, exact.UndecidedError)
        outcome = "is undecided" if undecided else "cannot be evaluated"
        cause = error if undecided else f"{type(error).__name__}: {error}"
        raise ClaimError(f"{ast.unparse(clause.body)} {outcome}{place(case)}. {cause}") from error
    if found:
        raise ClaimError(f"expected {ast.unparse(clause.body)}{found}")


def _expect_bounds_met(formula: Formula, signs: set[tuple[ast.expr, int]]) -> None:
    for _, condition in formula.clauses:
        for left, relation, right in bounds(condition):
            if (right, 0) not in signs and not {(right, -1), (right, 1)} <= signs:
                bound = ast.unparse(ast.Compare(left, [relation], [right]))
                raise ClaimError(
                    f"expected a case on the bound {bound}, or cases on both sides of it. A case "
                    "outside the range needs only the letters of the condition"
                )


def _expect_table_compared(values: Mapping[str, Any], record: trace.Trace) -> None:
    if missing := [*uncompared_fractions(values, record), *uncompared_rows(values, record)]:
        raise ClaimError(
            f"its check never compared {missing[0]}. Work it out another way, and hand both "
            "results to expect(), with at= to name the row."
        )


@dataclass(frozen=True)
class Claim:
    """A labelled statement, its closed forms, and the check that is handed them."""

    label: str
    kind: Kind
    texts: dict[str, str]
    check: Check

    @cached_property
    def formulas(self) -> dict[str, Formula]:
        return {name: Formula(text, (*self.texts.items(),)) for name, text in self.texts.items()}

    @property
    def title(self) -> str:
        return (self.check.__doc__ or self.label).strip().rstrip(".")

    @property
    def is_conjecture(self) -> bool:
        """If so, its `kind` is that of the evidence, and nothing may call it established."""
        return self.label.startswith("cnj")

    @cached_property
    def report(self) -> Report:
        return self.verify()

    def verify(self) -> Report:
        """The check's report, with the formulas that it tried. Any failure names the claim."""
        try:
            with trace.tracing() as record:
                report = self.check(**self.formulas)
            if not record.expected and not record.held:
                raise ClaimError("its check never calls expect() or holds()")
            if not isinstance(report, Report):
                raise ClaimError('its check must end with return Report("what it tried")')
            for name in self.formulas:
                self._expect_compared(name, record)
            if self.label.startswith("tbl"):
                _expect_table_compared(vars(report), record)
        except Exception as error:
            cause = error if isinstance(error, ClaimError) else f"{type(error).__name__}: {error}"
            name = f"Claim {self.label} ({self.title})"
            raise ClaimError(f"{name} fails: {cause}{self._line(error)}") from error
        vars(report).update(self.formulas)
        return report

    def _expect_compared(self, name: str, record: trace.Trace) -> None:
        """Each piece of a formula must have gone to `holds`, or have had a value that mattered."""
        for piece in self.formulas[name].pieces:
            if piece not in record.confirmed and not (
                piece in record.handed_out and (self._notices(piece, 1) or self._notices(piece, -1))
            ):
                raise ClaimError(
                    f"its check never compared {ast.unparse(piece)}, of its formula {name}. "
                    "Hand it to holds(), or its values to expect()."
                )
        _expect_bounds_met(self.formulas[name], record.signs)

    def _notices(self, piece: ast.expr, slip: int) -> bool:
        """Whether the check fails when it is run again with wrong values for this piece."""
        try:
            with trace.tracing(piece, slip):
                self.check(**self.formulas)
        except Exception as error:
            return isinstance(error, AssertionError)
        return False

    def _line(self, error: Exception) -> str:
        """Where the check stopped, unless it is in a cell, which has no file of its own."""
        frames = traceback.extract_tb(error.__traceback__)[1:2]
        return "".join(
            f"\nThe check stopped in {frame.filename}, line {frame.lineno}."
            for frame in frames
            if self.check.__module__ != "__main__" and frame.filename != __file__
        )


CLAIMS: dict[str, Claim] = {}


def claim(label: str, kind: Kind, /, **formulas: str) -> Callable[[Check], Check]:
    """Makes a function the check of the statement with this Quarto label.

    The function's docstring is the claim's title, and it gets each formula as a `Formula`.
    One formula may use another as `{name}`.
    """

    def register(check: Check) -> Check:
        if label in CLAIMS:
            names = {(each.__module__, each.__name__) for each in (check, CLAIMS[label].check)}
            if names != {("__main__", check.__name__)}:
                raise ClaimError(f"Claim {label} has two checks")
        CLAIMS[label] = Claim(label, kind, formulas, check)
        return check

    return register
