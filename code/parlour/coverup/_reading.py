"""The reading of decks and hands, as integer weights on exact numbers.

Entries are read one at a time, so that input past a limit is refused as soon as it passes it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from parlour._base import limits
from parlour._base.advice import ambiguous
from parlour._base.exact import Rational, count_digits
from parlour._base.frames import (
    Frame,
    Vector,
    check_headings,
    has_index,
    has_named_index,
    read_frame,
    read_series,
)
from parlour._base.labels import has_repeats
from parlour._base.limits import Limit
from parlour._base.numbers import (
    Number,
    NumberReader,
    are_small_integers,
    is_number,
    make_exact,
    over_common_denominator,
    read_number,
)
from parlour._base.progress import track
from parlour._base.sequences import (
    is_mapping,
    iterate,
    read_vector,
    read_weight,
    refuse_mapping,
    scale_weights,
)
from parlour._base.text import describe
from parlour.coverup._numbers import Numbers

_K = TypeVar("_K")
_Entries = Iterator[tuple[str, object, Number]]  # the place, the item and the weight of each
_Dealt = tuple[Sequence[Number], Number]  # the cards of a hand, and its weight
Weighted = Iterable[object] | Mapping[Any, object]
Hands = dict[tuple[int, ...], int]


def read_deck(
    deck: Weighted, where: str = "deck", distinct: Limit | None = None
) -> tuple[Numbers, list[int]]:
    """The numbers that can be drawn, and their weights. `distinct` limits how many may differ."""
    read = NumberReader(where)
    cards: list[Number] = []
    weights: list[Number] = []
    seen: set[Rational] = set()
    for place, given, weight in _deck_entries(deck, where):
        card = read(given, place)
        weights.append(weight)
        cards.append(card if weight else 0)  # a card that is never drawn must not affect the others
        if distinct and weight:
            seen.add(read_number(card, place))
            distinct.check(len(seen), where, partial=True)
    scaled, denominator = over_common_denominator(cards, where)
    totals = _add_up(scaled, weights, where)
    if distinct:  # again, since floats that counted as one fraction may now be several decimals
        distinct.check(len(totals), where)
    numbers = Numbers(sorted(totals), denominator)
    check_products(numbers.scaled, totals.total(), len(totals), where)
    return numbers, [totals[x] for x in numbers.scaled]


def read_hands(hands: Weighted) -> tuple[Numbers, Hands]:
    """The numbers that can be dealt, and the weight of each hand as their sorted indices."""
    listed = list(_within_limits(_cards_of_hands(_hand_entries(hands))))
    totals = _add_up(_exact_and_sorted(listed), [weight for _, weight in listed], "hands")
    cards = sorted({card for hand in totals for card in hand})
    limits.HAND_NUMBERS.check(len(cards), "hands")  # again, now that floats have their values
    numbers = Numbers(*over_common_denominator(cards, "hands"))
    check_products(numbers.scaled, totals.total(), len(totals), "hands")
    index = {card: i for i, card in enumerate(cards)}
    return numbers, {tuple(index[card] for card in hand): w for hand, w in totals.items()}


def check_products(scaled: list[int], total: int, entries: int, where: str) -> None:
    """Refuses input for which a card times a weight, for every entry, would fill the memory."""
    digits = count_digits(max(map(abs, scaled))) + count_digits(total)
    limits.TOTAL_DIGITS.check(digits * entries, where)


def _deck_entries(deck: Weighted, where: str) -> _Entries:
    if series := read_series(deck, where, limits.NUMBERS):
        if series.is_value_counts() and series.labels and not has_repeats(series.labels):
            return _weighted(series, where)
        if not _is_column_of_cards(series, deck):
            raise _cards_or_weights(series, deck, where)
        return _equally_likely(series.items, where)
    if is_mapping(deck):
        return _weighted(read_vector(deck, where, limits.NUMBERS), where)
    return _equally_likely(iterate(deck, where, limits.NUMBERS, sets=True), where)


def _is_column_of_cards(series: Vector, given: object) -> bool:
    """Whether this is a plain column of a frame, whose labels cannot be meant as the cards."""
    if series.is_value_counts() or has_named_index(given):
        return False
    # Sorting or filtering a frame leaves whole numbers as labels, but never other numbers.
    if series.labels and not all(isinstance(x, int) or not is_number(x) for x in series.labels):
        return False
    if series.name is None:
        return not series.labels and not has_index(given)
    if isinstance(series.name, str):
        return not is_number(series.name)  # which may be the first card of a file
    return series.name == 0  # what header=None calls a file's one column


def _cards_or_weights(series: Vector, given: object, where: str) -> ValueError:
    frame = read_frame(given, where, limits.NUMBERS)
    cards = frame.calls.cells if frame else "series.to_list()"
    if has_index(given) or (frame and frame.labels and len(frame.names) == 1):
        column = "frame.iloc[:, 0]" if frame else "series"
        added = ".groupby(level=0).sum()" if has_repeats(series.labels or ()) else ""
        weights = f"{column}{added}.to_dict()"
    else:
        weights = "a dict of {card: weight}"
    return ambiguous(
        f"{where}: its values may be cards, or the weights of its labels",
        f"If they are cards, pass {cards}",
        f"If they are weights, pass {weights}",
    )


def _hand_entries(hands: Weighted) -> _Entries:
    if frame := read_frame(hands, "hands", limits.HAND_CARDS):
        hands = _rows_as_hands(frame)
    elif series := read_series(hands, "hands", limits.NUMBERS):
        # If the values are numbers, they are weights, and the labels are the hands.
        if series.labels and is_number(series.items[0]):
            return _weighted(series, "hands")
        hands = series.items
    elif is_mapping(hands):
        return _weighted(read_vector(hands, "hands", limits.NUMBERS), "hands")
    listed = iterate(hands, "hands", limits.NUMBERS, sets=True, cells=limits.HAND_CARDS)
    return _equally_likely(listed, "hands")


def _rows_as_hands(frame: Frame) -> list[list[Any]]:
    """The rows, unless a column or the whole table might hold weights."""
    check_headings(frame, "hands")
    if not frame.labels and (not frame.headings or len(frame.names) == 2):
        return frame.rows
    readings = [f"If each row is a hand, pass {frame.calls.cells}"]
    if len(frame.names) > 2:
        totals = frame.calls.totals.format(frame.names[:-1], frame.names[-1])
        readings.append(f"If its last column holds weights, pass {totals}")
    if frame.labels:
        readings.append(
            "If its labels are cards and its cells weights, pass frame.stack().to_dict()"
        )
    raise ambiguous("hands: the frame may hold weights", *readings)


def _weighted(given: Vector, where: str) -> _Entries:
    read = NumberReader(where, limits.LONG_DIGITS)
    pairs = zip(given.labels or (), given.items, strict=True)
    for label, weight in track(pairs, "read", len(given.items)):
        place = f"{where}[{describe(label)}]"
        yield place, label, read_weight(read, weight, place)


def _equally_likely(items: Iterable[object], where: str) -> _Entries:
    return ((f"{where}[{i}]", item, 1) for i, item in enumerate(track(items, "read")))


def _cards_of_hands(entries: _Entries) -> Iterator[_Dealt]:
    """The cards of each hand, with its weight. All hands must be of one size."""
    read, size = NumberReader("hands"), 0
    for count, (place, given, weight) in enumerate(entries, 1):
        refuse_mapping(given, place)
        cards = read_vector(given, place, limits.NUMBERS, sets=True).items
        if len(cards) < 2:
            raise ValueError(f"{place}: a hand has at least two cards, got {describe(given)}")
        size = size or len(cards)
        if len(cards) != size:
            raise ValueError(f"{place}: has {len(cards)} cards, but the first hand has {size}")
        limits.HAND_CARDS.check(count * size, "hands", partial=True)
        if not are_small_integers(cards):
            cards = [read(card, place) for card in cards]
        yield tuple(cards), weight


def _exact_and_sorted(hands: list[_Dealt]) -> list[tuple[Rational, ...]]:
    """Each hand in increasing order, with the floats of all hands read together."""
    dealt = [cards if weight else () for cards, weight in hands]
    exact = iter(make_exact([card for cards in dealt for card in cards]))
    return [tuple(sorted(islice(exact, len(cards)))) for cards in dealt]


def _within_limits(hands: Iterator[_Dealt]) -> Iterator[_Dealt]:
    """The same hands, for as long as the game on them is small enough to solve."""
    seen: set[tuple[Rational, ...]] = set()
    numbers: set[Rational] = set()
    options = 0
    read_float = cache(lambda card: read_number(card, "hands"))  # 0.1 * 3 and 0.3 count as one
    for cards, weight in hands:
        hand = tuple(sorted([read_float(x) if isinstance(x, float) else x for x in cards]))
        if weight and hand not in seen:
            seen.add(hand)
            numbers.update(hand)
            limits.HAND_NUMBERS.check(len(numbers), "hands", partial=True)
            if len(hand) > 2:
                options += len(set(hand))
                limits.MANY_NUMBERS.check(len(numbers), "hands", partial=True)
                limits.MANY_OPTIONS.check(options, "hands", partial=True)
        yield cards, weight


def _add_up(items: list[_K], weights: list[Number], where: str) -> Counter[_K]:
    """The total weight of each item that can occur, as an integer."""
    totals: Counter[_K] = Counter()
    for item, weight in zip(items, scale_weights(weights, where), strict=True):
        if weight:
            totals[item] = totals.get(item, 0) + weight
    return totals
