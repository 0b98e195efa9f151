"""The exercises of notebook 06, War by the numbers."""

from random import Random

from ddlab.exercises._exercise import Arguments, Exercise


def play_winner(card_one: int, card_two: int) -> str:
    """Who wins a play between two cards from 0 to 51: "one", "two" or "war"."""
    rank_one, rank_two = card_one % 13, card_two % 13
    if rank_one == rank_two:
        return "war"
    return "one" if rank_one > rank_two else "two"


def _compares_card_numbers(card_one: int, card_two: int) -> str:
    return "one" if card_one > card_two else "two"


def _breaks_ties_by_suit(card_one: int, card_two: int) -> str:
    return "one" if (card_one % 13, card_one) > (card_two % 13, card_two) else "two"


def _gives_ties_to_two(card_one: int, card_two: int) -> str:
    return "one" if card_one % 13 > card_two % 13 else "two"


def _compares_suits(card_one: int, card_two: int) -> str:
    return play_winner(card_one // 13, card_two // 13)


def one_pass_points(ranks: list[int]) -> tuple[int, int]:
    """Both players' points after one pass through these ranks, top first."""
    one = two = pot = 0
    for place in range(0, len(ranks), 2):
        pot += 2
        if ranks[place] > ranks[place + 1]:
            one, pot = one + pot, 0
        elif ranks[place] < ranks[place + 1]:
            two, pot = two + pot, 0
    return one + pot // 2, two + pot // 2  # After a final war, each takes their own cards back.


def _plays(ranks: list[int]) -> list[tuple[int, int]]:
    return list(zip(ranks[::2], ranks[1::2], strict=True))


def _loses_the_tied_cards(ranks: list[int]) -> tuple[int, int]:
    plays = _plays(ranks)
    return sum(2 for one, two in plays if one > two), sum(2 for one, two in plays if one < two)


def _never_empties_the_pot(ranks: list[int]) -> tuple[int, int]:
    points, pot = [0, 0], 0
    for one, two in _plays(ranks):
        if one == two:
            pot += 2
        else:
            points[one < two] += pot + 2
    return points[0], points[1]


def _shares_the_stale_pot(ranks: list[int]) -> tuple[int, int]:
    ties = sum(one == two for one, two in _plays(ranks))
    one, two = _never_empties_the_pot(ranks)
    return one + ties, two + ties


def _forgets_the_last_war(ranks: list[int]) -> tuple[int, int]:
    while ranks and ranks[-1] == ranks[-2]:
        ranks = ranks[:-2]
    return one_pass_points(ranks)


def draw_error(draws: int, games: int) -> float:
    """The standard error of the share of games that were drawn."""
    import math

    share = draws / games
    return math.sqrt(share * (1 - share) / games)


def _takes_no_root(draws: int, games: int) -> float:
    return draw_error(draws, games) ** 2


def _divides_outside_the_root(draws: int, games: int) -> float:
    return float(draw_error(draws, games) / games**0.5)


def _gives_the_error_of_the_count(draws: int, games: int) -> float:
    return draw_error(draws, games) * games


def tie_chance(ranks: int, suits: int) -> float:
    """The chance that a play is a tie, in a shuffled deck of ranks × suits cards."""
    matching_cards = suits - 1  # The first card has gone, from its rank and from the deck.
    other_cards = ranks * suits - 1
    return matching_cards / other_cards


def _puts_the_first_card_back(ranks: int, suits: int) -> float:
    return 1 / ranks


def _keeps_the_deck_whole(ranks: int, suits: int) -> float:
    return (suits - 1) / (ranks * suits)


def _keeps_the_rank_whole(ranks: int, suits: int) -> float:
    return suits / (ranks * suits - 1)


_STALE_POT = "Some cards were counted twice. Set the pot back to 0 once somebody has won it."


def _draw_play(random: Random, size: int) -> Arguments:
    # Close ranks are the hard ones to tell apart.
    rank = random.randrange(13)
    return tuple(random.sample([card for card in range(52) if abs(card % 13 - rank) < size], 2))


def _draw_deck(random: Random, size: int) -> Arguments:
    # With few ranks there are many wars.
    ranks = random.sample(range(2, 15), random.randint(size // 2 + 1, size + 1))
    return (random.sample(ranks * 4, 2 * size),)


def _draw_count(random: Random, size: int) -> Arguments:
    games = random.randint(2, 4 * size**4)
    return random.randint(0, games), games


EXERCISES = [
    Exercise(
        play_winner,
        hint="card % 13 is a card's rank. Compare the two ranks, and test for equal ones first.",
        cases=[(12, 0), (0, 12), (12, 48), (29, 11), (3, 29), (51, 12), (13, 25)],
        slips={
            _compares_card_numbers: (
                "Comparing card numbers lets any spade beat any heart. Compare card % 13."
            ),
            _breaks_ties_by_suit: 'Suits never break a tie. Equal ranks are a "war".',
            _gives_ties_to_two: 'There are three results, not two. Equal ranks are a "war".',
            _compares_suits: "card // 13 is the suit. The rank is the remainder, card % 13.",
        },
        draw=_draw_play,
    ),
    Exercise(
        one_pass_points,
        hint=(
            "Walk through the list two cards at a time, adding 2 to the pot at every play. A "
            "winner takes the pot and empties it. After the loop, share out whatever is left."
        ),
        cases=[
            ([14, 13, 14, 13],),
            ([14, 13, 2, 9, 3, 4],),
            ([5, 5, 9, 2],),
            ([5, 5, 9, 2, 3, 8],),
            ([5, 5, 7, 7, 2, 9, 10, 4],),
            ([9, 2, 5, 5],),
            ([14, 14, 13, 13],),
        ],
        slips={
            _loses_the_tied_cards: "The tied cards went missing. Keep them in a pot until a win.",
            _never_empties_the_pot: _STALE_POT,
            _shares_the_stale_pot: f"{_STALE_POT} Your last step can then stay as it is.",
            _forgets_the_last_war: (
                "Nearly there. If the deck ends in a war, give each player half of the pot."
            ),
        },
        draw=_draw_deck,
    ),
    Exercise(
        draw_error,
        hint="First find share = draws / games. The whole fraction goes under the square root.",
        cases=[(50, 100), (14, 100), (1_380, 10_000), (0, 20)],
        slips={
            _takes_no_root: "One step is left: take the square root.",
            _divides_outside_the_root: "Divide by games first, and then take the square root.",
            _gives_the_error_of_the_count: (
                "That is the error of the number of draws. Divide it by games for the share."
            ),
        },
        draw=_draw_count,
    ),
    Exercise(
        tie_chance,
        hint="Turn up one card. How many cards are left, and how many of those have its rank?",
        cases=[(ranks, suits) for ranks in range(2, 16) for suits in range(1, 9)],
        slips={
            _puts_the_first_card_back: (
                "That would be right if the first card went back in. It stays on the table, "
                "so there is one match fewer and one card fewer."
            ),
            _keeps_the_deck_whole: "The matches are right. The deck is one card smaller too.",
            _keeps_the_rank_whole: "The deck is right. But the first card cannot match itself.",
        },
    ),
]
