"""The exact value of a formula, in a case that says what its letters mean."""

import ast
import math
import numbers
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

import numpy as np
import sympy
from sympy.logic.boolalg import BooleanAtom, BooleanFunction

from parlour.article._checking import exact
from parlour.article._checking.syntax import GREEK, items

Case = Mapping[str, Any]

_ERROR_TERM = sympy.Function("O")
_TRUTHS = (bool, np.bool_, sympy.Rel, BooleanAtom, BooleanFunction)
_CONSTANTS = {"pi": sympy.pi, "E": sympy.E, "oo": sympy.oo}
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
# For each relation, the signs of left - right at which it is true, and its class in SymPy.
_RELATIONS: dict[type, tuple[set[int], Any]] = {
    ast.Eq: ({0}, sympy.Eq),
    ast.NotEq: ({-1, 1}, sympy.Ne),
    ast.Lt: ({-1}, sympy.Lt),
    ast.LtE: ({-1, 0}, sympy.Le),
    ast.Gt: ({1}, sympy.Gt),
    ast.GtE: ({0, 1}, sympy.Ge),
}


_FUNCTIONS: dict[str, Any] = {
    **{name: f for name, f in vars(sympy).items() if isinstance(f, sympy.FunctionClass)},
    **{name: getattr(sympy, name) for name in ("cbrt", "isprime", "root", "sqrt")},
    "O": _ERROR_TERM,
    "abs": abs,
    "gcd": lambda *xs: sympy.Integer(math.gcd(*xs)),  # SymPy's would take n for a polynomial
    "lcm": lambda *xs: sympy.Integer(math.lcm(*xs)),
    "max": lambda *xs: max(xs) if all(x.is_Rational for x in xs) else sympy.Max(*xs),
    "min": lambda *xs: min(xs) if all(x.is_Rational for x in xs) else sympy.Min(*xs),
    "pos": lambda t: (t + abs(t)) / 2,
    "prod": sympy.Mul,
    "sum": sympy.Add,
}
_FORMS = {"Integral", "Product", "Sum", "coefficient", "diff", "even", "limit", "odd", "one"}
# A case may have its own beta or zeta, which print as mere letters. Its own gamma would print as Γ.
_RESERVED = (_FUNCTIONS.keys() | _FORMS) - GREEK | {"gamma"}


class UnboundError(ValueError):
    """A name has no meaning in the case."""


class NoValueError(ArithmeticError):
    """A division by zero, or anything else that is not a real number."""


@dataclass
class Evaluator:
    """Gives a tree its value: a SymPy expression, or the truth of a condition.

    A name that neither the case nor the `point` binds is an error. If `symbolic`, it is a symbol
    instead, and a condition that depends on it is left as SymPy's.
    """

    symbolic: bool = False
    lenient: bool = False  # to floats and unknown functions, which no statement may have
    point: Case = field(default_factory=dict)  # values for the letters that the case leaves free
    letters: set[str] = field(default_factory=set)  # the names that were left as symbols
    edges: set[Any] = field(default_factory=set)  # divisors and the like, whose zeros are suspect
    reached: set[ast.expr] = field(default_factory=set)  # all that had a value, or was true
    signs: set[tuple[ast.expr, int]] = field(default_factory=set)  # of left - right, by right side

    def value(self, node: ast.expr, case: Case) -> Any:
        match node:
            case ast.Name(name):
                found = self._letter(name, case)
            case ast.BinOp(left, sign, right):
                a, b = self.number(left, case), self.number(right, case)
                if self.symbolic and isinstance(sign, ast.Div | ast.Pow):
                    self.edges.add(b if isinstance(sign, ast.Div) else a)
                found = _real(_OPERATORS[type(sign)](a, b), node)
            case ast.Constant(number):
                found = sympy.Integer(number)
            case ast.Call(head, arguments):
                found = _real(self._call(head, arguments, case), node)
            case ast.Subscript(ast.Name("E" | "P" as name), inside):
                found = _real(self._mean(name, inside, case), node)
            case ast.Subscript(sequence, index):
                place = [self.number(each, case) for each in items(index)]
                found = self._given(_entry(self._collection(sequence, case), place))
            case ast.Compare(first, relations, others):
                sides = [self.number(side, case) for side in (first, *others)]
                links = zip(relations, sides, sides[1:], others, strict=False)
                found = _join(ast.And, iter([self._compare(*link) for link in links]))
            case ast.BoolOp(word, conditions):
                found = _join(type(word), (self.truth(each, case) for each in conditions))
            case ast.UnaryOp(ast.USub(), operand):
                found = -self.number(operand, case)
        if found is not False:
            self.reached.add(node)
        return found

    def number(self, node: ast.expr, case: Case) -> Any:
        """A value for arithmetic, which may be a vector but not a truth."""
        if isinstance(found := self.value(node, case), _TRUTHS):
            raise TypeError(f"{ast.unparse(node)} is not a number; an indicator is one(condition)")
        return found

    def truth(self, node: ast.expr | None, case: Case) -> Any:
        """True, False, or the SymPy condition that is left open. No condition at all is true."""
        found = True if node is None else self.value(node, case)
        if node and not isinstance(found, _TRUTHS):
            raise TypeError(f"{ast.unparse(node)} is not a condition; compare it, as in X > 0")
        return found if isinstance(found, sympy.Basic) and found.args else bool(found)

    def settled(self, conditions: Sequence[ast.expr | None], case: Case) -> bool:
        """Whether conditions that choose among things are all true. They may not be left open."""
        found = _join(ast.And, (self.truth(condition, case) for condition in conditions))
        if not isinstance(found, bool):
            raise UnboundError(f"It needs values that settle whether {found}.")
        return found

    def _letter(self, name: str, case: Case) -> Any:
        if name not in case:
            return _CONSTANTS.get(name) or self._free(sympy.Symbol(name))
        if name in _CONSTANTS:
            raise ValueError(f"{name} prints as a constant, so give your own {name} another name")
        return self._given(case[name])

    def _free(self, letter: Any) -> Any:
        if letter.name in self.point:
            return self.point[letter.name]
        if not self.symbolic:
            raise UnboundError(f"It needs a value for {letter}.")
        self.letters.add(letter.name)
        return letter

    def _given(self, value: Any) -> Any:
        """Something from the case, as SymPy has it. A symbol in it is a free letter."""
        if type(value) is int:  # by far the commonest, and far quicker so
            return sympy.Integer(value)
        if isinstance(value, numbers.Number) and not isinstance(value, bool | sympy.Basic):
            value = sympy.S(value)
        if not isinstance(value, sympy.Expr) or value.is_Rational:
            return value
        if value.has(sympy.Float) and not self.lenient:
            raise TypeError(f"{value} is a float, and would round the rest; give a Fraction")
        return _real(value.xreplace({x: self._free(x) for x in value.free_symbols}), None)

    def _collection(self, node: ast.expr, case: Case) -> Any:
        match node:
            case ast.Call(ast.Name("range"), ends):
                return range(*(self.number(end, case) for end in ends))
            case ast.Name(name) if name not in case:
                raise UnboundError(f"It needs a value for {name}.")
            case ast.Name(name):
                return case[name]
        return self.value(node, case)

    def _compare(self, relation: ast.cmpop, left: Any, right: Any, node: ast.expr) -> Any:
        """O(t) stands for something between -t and t."""
        true_at, left_open = _RELATIONS[type(relation)]
        gap = sympy.S.Zero if left == right else left - right
        if not gap.is_Rational and (gap.free_symbols or gap.has(*exact.UNDONE)):
            if not self.symbolic:
                raise exact.UndecidedError(f"{gap} is not a plain number.")
            self.edges.add(gap)
            return left_open(left, right, evaluate=False)
        if not gap.is_Rational and gap.has(_ERROR_TERM):
            if not isinstance(relation, ast.Eq):
                raise exact.UndecidedError("Use O only in an equation.")
            low, high = (gap.replace(_ERROR_TERM, end) for end in (operator.neg, operator.pos))
            return exact.sign(low) * exact.sign(high) <= 0
        self.signs.add((node, sign := exact.sign(gap)))
        return sign in true_at

    def _call(self, head: ast.expr, arguments: list[ast.expr], case: Case) -> Any:
        name = head.id if isinstance(head, ast.Name) else None
        if name is None or callable(case.get(name)):
            if name in _RESERVED:
                raise ValueError(f"{name} prints as a known function, so give yours another name")
            function = case[name] if name else self.value(head, case)
            return self._given(function(*(self.value(item, case) for item in arguments)))
        match name, arguments:
            case _, [ast.GeneratorExp(term, [loop])]:
                terms = [self.number(term, inner) for inner in self._members(loop, case)]
                return _FUNCTIONS[name](*terms)
            case "max" | "min", [members]:
                return _FUNCTIONS[name](*map(self._given, self._collection(members, case)))
            case "one", [condition]:
                return _indicator(self.truth(condition, case))
            case "even" | "odd", [number]:
                remainder = self.number(number, case) % 2
                return self._compare(ast.Eq(), remainder, sympy.Integer(name == "odd"), head)
            case "Piecewise", _:
                return self._piecewise(arguments, case)
            case "Sum" | "Product", [term, ast.Tuple([ast.Name(letter), *ends])]:
                first, last = (self.number(end, case) for end in ends)
                return self._series(name, term, letter, first, last, case)
            case "Integral", [term, ast.Tuple([ast.Name(letter), *ends])]:
                term, x = self._in_terms_of(letter, term, case)
                whole = sympy.Integral(term, (x, *(self.number(end, case) for end in ends)))
                return whole if whole.free_symbols else exact.integral(whole)
            case "limit", [term, ast.Name(letter), end]:
                whole = sympy.Limit(*self._in_terms_of(letter, term, case), self.number(end, case))
                return whole if whole.free_symbols else exact.limit(whole)
            case "diff", [term, ast.Name(letter) as place, *order]:
                term, x = self._in_terms_of(letter, term, case)
                slope = term.diff(x, *(self.number(each, case) for each in order))
                return slope.subs(x, self.number(place, case))
            case "coefficient", [term, ast.Name(letter), power]:
                polynomial = sympy.Poly(*self._in_terms_of(letter, term, case))
                return polynomial.nth(self.number(power, case))
        if name not in _FUNCTIONS and not self.lenient:
            raise UnboundError(f"Give the function {name} a meaning in the case.")
        values = [self.number(item, case) for item in arguments]
        found = (_FUNCTIONS.get(name) or sympy.Function(name))(*values)
        if self.symbolic:  # a tangent, say, hides a divisor
            self.edges.update([*values, sympy.denom(sympy.S(found).rewrite(sympy.cos))])
        return found

    def _in_terms_of(self, letter: str, term: ast.expr, case: Case) -> tuple[Any, Any]:
        """A term as an expression in one of its letters, and the symbol for that letter."""
        x = sympy.Symbol(letter)
        inner = replace(self, symbolic=True, point={**self.point, letter: x}, letters=set())
        found = inner.number(term, {**case, letter: x})
        for name in inner.letters:
            self._free(sympy.Symbol(name))
        return found, x

    def _members(self, loop: ast.comprehension, case: Case) -> Iterator[Case]:
        letter = ast.unparse(loop.target)
        cases = ({**case, letter: item} for item in self._collection(loop.iter, case))
        return (inner for inner in cases if self.settled(loop.ifs, inner))

    def _series(self, name: str, term: Any, letter: str, first: Any, last: Any, case: Case) -> Any:
        """A sum or a product between limits. It is empty if the last is below the first."""
        if first.is_Integer and last.is_Integer:
            terms = [self.number(term, {**case, letter: k}) for k in range(first, last + 1)]
            return sympy.Add(*terms) if name == "Sum" else sympy.Mul(*terms)
        if any(end.is_number and end.is_finite and not end.is_Integer for end in (first, last)):
            raise ArithmeticError(f"the limits {first} and {last} are not whole numbers")
        general, index = self._in_terms_of(letter, term, case)
        whole = getattr(sympy, name)(general, (index, first, last))
        if whole.free_symbols:
            return whole
        for k in (zero for edge in [*self.edges] for zero in exact.zeros(edge)):
            if k.is_Integer and first <= k <= last:  # a term there may have no value
                self.number(term, {**case, letter: k})
        return exact.series(whole, lambda k: self.number(term, {**case, letter: k}))

    def _piecewise(self, branches: list[Any], case: Case) -> Any:
        """The value of the branches that apply, which must agree. A last True means otherwise."""
        applying: dict[ast.expr, Any] = {}
        for value, condition in (branch.elts for branch in branches):
            otherwise = isinstance(condition, ast.Constant)
            applies = True not in applying.values() if otherwise else self.truth(condition, case)
            if applies is not False:
                applying[value] = applies
        if not applying:
            raise ValueError("no branch of its Piecewise applies")
        possible = [(self.number(value, case), applies) for value, applies in applying.items()]
        certain = [value for value, applies in possible if applies is True]
        for other in certain[1:]:
            if self._compare(ast.Eq(), certain[0], other, branches[0]) is False:
                raise ValueError(f"two branches apply, and give {certain[0]} and {other}")
        return sympy.Piecewise(*possible)

    def _mean(self, name: str, inside: ast.expr, case: Case) -> Any:
        """A mean or a chance over `law`, a list of (weight, {letter: value})."""
        term, *conditions = items(inside)
        total = weights = sympy.S.Zero
        for weight, outcome in self._collection(ast.Name("law"), case):
            inner = {**case, **outcome}
            if not conditions or self.settled(conditions, inner):
                found = self.number(term, inner) if name == "E" else self.truth(term, inner)
                weights += (weight := self._given(weight))
                total += weight * (found if name == "E" else _indicator(found))
        return total / weights


def _real(value: Any, source: ast.expr | None) -> Any:
    """The value, unless it is not a real number and no values of its letters would make it one."""
    if isinstance(value, sympy.Expr) and not value.is_Rational:
        imaginary = value.is_number and value.is_extended_real is False
        if imaginary or value.has(sympy.nan, sympy.zoo):
            text = ast.unparse(source) if source else "what the case gives"
            raise NoValueError(f"{text} has no value")
    return value


def _entry(table: Any, place: list[Any]) -> Any:
    """An entry of a mapping, a matrix or nested lists. No subscript counts back from the end."""
    if not isinstance(table, Mapping) and any(i.is_negative for i in place):
        raise IndexError(f"the subscript {min(place)} is negative")
    if len(place) == 1 or isinstance(table, Sequence):
        return reduce(operator.getitem, place, table)
    return table[tuple(place)]


def _join(word: type, truths: Iterator[Any]) -> Any:
    """Conditions joined by `and` or by `or`. None is looked at after one that settles the whole."""
    settling, still_open = word is ast.Or, []
    for found in truths:
        if found is settling:
            return settling
        if not isinstance(found, bool):
            still_open.append(found)
    return (sympy.Or if settling else sympy.And)(*still_open) if still_open else not settling


def _indicator(found: Any) -> Any:
    if isinstance(found, bool):
        return sympy.Integer(found)
    return sympy.Piecewise((1, found), (0, True))
