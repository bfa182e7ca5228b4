from fractions import Fraction as F
from math import comb

import pytest

from parlour import cards
from parlour.article.claims.rules import cards as rules

DECKS = [*rules.decks(6), (2, 0, 3), (0, 4), (1, 2, 0, 2), (2, 3, 3), (3, 7)]


@pytest.mark.parametrize("deck", DECKS, ids=str)
@pytest.mark.parametrize(("play", "choose"), [("best", max), ("worst", min)])
def test_law_and_mean_match_every_deal(deck, play, choose):
    law = rules.law(deck, choose)
    assert list(cards.score_distribution(deck, play=play).items()) == list(law.items())
    assert cards.expected_score(iter(deck), play=play) == rules.mean(law)


@pytest.mark.parametrize("deck", [(1,), (1, 0), (2, 2), (3, 1), (2, 2, 0), (2, 1, 2)], ids=str)
def test_duel_matches_every_deal_and_guess(deck):
    duel = cards.duel(deck)
    leads = [hers - his for hers, his in rules.both_scores(deck).elements()]
    counted = (sum(lead > 0 for lead in leads), leads.count(0), sum(lead < 0 for lead in leads))
    assert (duel.win, duel.tie, duel.loss) == tuple(F(times, len(leads)) for times in counted)


def test_published_values():
    assert cards.expected_score([26, 26]) == F(3724430600965475, 123979633237026)
    assert cards.expected_score([5] * 5) == F(23148348523, 2677114440)
    assert cards.expected_score([5] * 5, play="worst") == F(2048941091, 892371480)


@pytest.mark.parametrize("n", [1, 2, 255, 256, 1000])
def test_the_mean_without_a_gcd_is_in_lowest_terms(n):
    expected = n + (F(4**n, comb(2 * n, n)) - 1) / 2
    assert cards.expected_score([n, n]).as_integer_ratio() == expected.as_integer_ratio()


@pytest.mark.parametrize(
    "deck", [[700, 333], [1] * 1000, [3200, 1, 1], [40, 9, 9, 2], [8] * 13], ids=len
)
def test_large_laws_have_the_right_mean(deck):
    law = cards.score_distribution(deck)
    assert sum(law.values()) == 1
    assert rules.mean(law) == cards.expected_score(deck)
