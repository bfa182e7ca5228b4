"""The cover-up game on a list of equally likely hands: best replies, and the normal form."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import Any

from sympy.utilities.iterables import subsets

from parlour._base.exact import Rational
from parlour.article import ClaimError, expect
from parlour.coverup import Solution
from parlour.zerosum import Game

Hands = Sequence[tuple[int, ...]]
Accept = Callable[[int], Rational]
Show = Callable[..., Rational]  # the chance of showing the first card, given the others


def independent(deck: Sequence[int], size: int = 2) -> Hands:
    """The hands of independent draws."""
    return list(product(deck, repeat=size))


def kinds(hands: Hands) -> Counter[tuple[int, ...]]:
    """How often each hand comes, whatever the order of its cards."""
    return _kinds(tuple(hands))


@lru_cache(maxsize=1)  # a check asks several times in a row, of one long list
def _kinds(hands: Hands) -> Counter[tuple[int, ...]]:
    return Counter(map(tuple, map(sorted, hands)))


def average(numbers: Iterable[Rational]) -> Fraction:
    terms = list(numbers)
    return Fraction(sum(terms), len(terms))


def threshold(least: Rational) -> Accept:
    """The chooser who accepts from this number up."""
    return lambda card: int(card >= least)


def lottery(centre: Rational) -> Show:
    """The dealer who shows the number nearer the centre, and draws lots when they straddle it."""

    def show(card: int, other: int) -> Fraction:
        if card == other:
            return Fraction(1, 2)
        mine, theirs = abs(Fraction(card - centre)), abs(Fraction(other - centre))
        if (card < centre) == (other < centre):
            return Fraction(mine < theirs)
        return Fraction(theirs, mine + theirs)

    return show


def by_priority(priority: Mapping[int, Any]) -> Show:
    """The dealer with no coin, who shows the card of higher priority."""
    return lambda card, other: Fraction(1, 2) if card == other else priority[card] > priority[other]


def chooser_guarantee(hands: Hands, accept: Accept) -> Fraction:
    """What the chooser earns when the dealer makes the best reply, hand by hand."""

    @cache
    def paid(shown: int, total: int) -> Fraction:
        covered = Fraction(total - shown, len(hands[0]) - 1)
        return covered + accept(shown) * (shown - covered)

    least = (times * min(paid(x, sum(hand)) for x in hand) for hand, times in kinds(hands).items())
    return Fraction(sum(least), len(hands))


def payments(hands: Hands, show: Show, told: bool = False) -> dict[Any, list[Rational]]:
    """For each face-up number, what accepting it and refusing it earn over all the hands.

    If she is `told` which place in the hand the card had, the key is that place and the number.
    """
    totals: defaultdict[Any, list[Rational]] = defaultdict(lambda: [0, 0])
    for hand, times in (Counter(hands) if told else kinds(hands)).items():
        chances = [show(x, *hand[:i], *hand[i + 1 :]) for i, x in enumerate(hand)]
        if min(chances) < 0 or sum(chances) != 1:
            raise ClaimError(f"the dealer's {chances} for the hand {hand} are not chances")
        for place, (x, chance) in enumerate(zip(hand, chances, strict=True)):
            total = totals[(place, x) if told else x]
            if chance:
                total[0] += chance * (times * x)
                total[1] += chance * Fraction(times * (sum(hand) - x), len(hand) - 1)
    return totals


def dealer_guarantee(hands: Hands, show: Show, told: bool = False) -> Fraction:
    """What the dealer pays when the chooser makes the best reply, number by number."""
    return Fraction(sum(map(max, payments(hands, show, told).values())), len(hands))


def certified(hands: Hands, solution: Solution) -> Fraction:
    """The solution's value, once each strategy has held it against the other side's best reply."""
    least, most = chooser_guarantee(hands, solution.accept), dealer_guarantee(hands, solution.show)
    expect(solution.value, least, most, at=hands)
    return solution.value


def certified_at(hands: Hands, centre: Rational) -> Fraction:
    """The value, once the threshold and the lottery at this centre have each held it."""
    least = chooser_guarantee(hands, threshold(centre))
    expect(least, dealer_guarantee(hands, lottery(centre), told=True), at=hands)
    return least


def normal_form(hands: Hands) -> Game:
    """Every pure strategy against every other. A row is labelled by the set that it accepts."""
    cards = sorted({card for hand in hands for card in hand})
    weights = kinds(hands)
    choosers = list(map(set, subsets(cards)))

    def row(accepted: set[int]) -> list[Fraction]:
        options = [
            [weight * (shown if shown in accepted else a + b - shown) for shown in {a, b}]
            for (a, b), weight in weights.items()
        ]
        return [Fraction(sum(paid), len(hands)) for paid in product(*options)]

    return Game(map(row, choosers), choosers)
