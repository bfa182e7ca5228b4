"""Labels: putting input in their order, and spotting those that repeat or mark a total."""

import re
from collections.abc import Hashable, Sequence
from typing import Any

from parlour._base.frames import has_index
from parlour._base.limits import Limit
from parlour._base.sequences import read_vector
from parlour._base.text import describe

_MARGIN = re.compile(
    r"((grand|row|col|column) )?"
    r"(all|overall|(sub ?)?totals?|sums?|means?|averages?|avg|medians?"
    r"|(max|min)(imum|ima)?|maximin|minimax)"
    r"( (row|col|column|result|payoffs?))?"
    r"( ?\(.*\))?"  # a unit
)


def read_aligned(given: Any, wanted: Sequence[Any], where: str, limit: Limit) -> list[Any]:
    """The items of a vector, in the order of the `wanted` labels if it has labels of its own."""
    items, labels, _ = read_vector(given, where, limit)
    if labels is not None:
        return align(items, labels, wanted, where)
    if has_index(given) and is_reordering(range(len(items)), wanted):
        raise ValueError(
            f"{where}: its index 0, 1, ... may be positions, or the labels {describe(wanted)}; "
            "pass series.tolist() to go by position, or series.to_dict() to go by label"
        )
    return items


def align(
    items: Sequence[Any], labels: Sequence[Any], wanted: Sequence[Any], where: str
) -> list[Any]:
    """The items in the order of the `wanted` labels, with 0 for a label that is left out."""
    if list(labels) == list(wanted):
        return list(items)
    places: dict[Hashable, list[int]] = {}
    for place, label in enumerate(wanted):
        places.setdefault(_key(label), []).append(place)
    found: dict[int, Any] = {}
    for label, item in zip(labels, items, strict=True):
        if (matches := places.get(_key(label))) is None:
            raise ValueError(
                f"{where}: the label {describe(label)} is not among {describe(wanted)}. To go by "
                "label, give the game or deck the same labels; to go by position, pass a list"
            )
        if len(matches) > 1 or matches[0] in found:
            raise ValueError(
                f"{where}: the label {describe(label)} is repeated; to go by position, pass a list"
            )
        found[matches[0]] = item
    return [found.get(place, 0) for place in range(len(wanted))]


def is_reordering(labels: Sequence[Any], others: Sequence[Any]) -> bool:
    """Whether these are the same labels in another order."""
    first, second = list(map(_key, labels)), list(map(_key, others))
    return len(first) == len(second) and set(first) == set(second) and first != second


def has_repeats(labels: Sequence[Any]) -> bool:
    return len(set(map(_key, labels))) < len(labels)


def is_margin(label: object) -> bool:
    """Whether pandas or a spreadsheet might give this label to a row or column of totals."""
    if isinstance(label, tuple):  # pandas fills the levels after "All" with empty text
        label = next((level for level in reversed(label) if level != ""), None)
    if not isinstance(label, str):
        return False
    words = re.sub(r"[\s_.:]+", " ", label.lower()).strip()
    return bool(_MARGIN.fullmatch(words))


def _key(label: Any) -> Hashable:
    """The label in a form that can be a dict's key, since a list or a set may be a label too."""
    if isinstance(label, list | tuple):
        return tuple(map(_key, label))
    if isinstance(label, set):
        return frozenset(label)
    return label if isinstance(label, Hashable) else id(label)
