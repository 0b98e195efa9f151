"""A student who follows the notebooks to the letter, and writes each answer as its hint says."""

import re
import textwrap

from tests.support import course

# What goes in place of each `...`. None imports anything, since no hint says to.
HINTED = {
    "can_open": "return 1 <= case <= cases and case != own and case not in opened",
    "cross_off": """
        copy = amounts.copy()
        copy.remove(amount)
        return copy""",
    "banker_offer": "return fmean([own] + others) * round_number / rounds",
    "shut_at_offers": """
        shut, counts = cases, []
        for count in schedule[:-1]:
            shut -= count
            counts.append(shut)
        return counts""",
    "read_schedule": "return [int(word) for word in text.split()[cases + 1 :]]",
    "expected_prize": "return sum(prize * chance for prize, chance in zip(prizes, chances))",
    "top_prize_chance": "return (cases - sum(schedule[:round_number])) / cases",
    "offer_spread": """
        mean = sum(offers) / len(offers)
        return math.sqrt(sum((offer - mean) ** 2 for offer in offers) / len(offers))""",
    "games_needed": "return math.ceil((2 * spread / margin) ** 2)",
    "sure_sum": "return fmean(math.sqrt(wealth + amount) for amount in amounts) ** 2 - wealth",
    "playing_on": """
        return fmean(
            max(math.sqrt(share * fmean(pair)), fmean(map(math.sqrt, pair)))
            for pair in combinations(amounts, 2)
        )""",
    "wheel_mean": "return fmean([1] * passes + sorted(slots)[passes:])",
    "swap_chance": "return (cases - 1) / cases if host_knows else 1 / 2",
    "cautious_offer": "return max(mean - spread / 2, lowest)",
    "paired_error": """
        differences = [a - b for a, b in zip(first, second)]
        return pstdev(differences) / math.sqrt(len(differences))""",
    "cheapest_banker": """
        names = [name for name in lengths if lengths[name] >= least]
        return min(names, key=costs.get)""",
    "show_offer": "return mean * (0.8 if round_number == 9 else 0.45)",
    "card_name": 'return "23456789TJQKA"[number % 13] + "HDCS"[number // 13]',
    "card_number": """
        rank, suit = name.upper().replace("10", "T")
        return 13 * "HDCS".index(suit) + "23456789TJQKA".index(rank)""",
    "same_cards": "return sorted(before) == sorted(after)",
    "fair_shuffle": """
        for place in range(len(cards)):
            pick = random.randrange(place, len(cards))
            cards[place], cards[pick] = cards[pick], cards[place]
        return cards""",
    "play_winner": """
        if card_one % 13 == card_two % 13:
            return "war"
        return "one" if card_one % 13 > card_two % 13 else "two"
        """,
    "one_pass_points": """
        points, pot = [0, 0], 0
        for one, two in zip(ranks[::2], ranks[1::2]):
            pot += 2
            if one != two:
                points[two > one] += pot
                pot = 0
        return points[0] + pot // 2, points[1] + pot // 2""",
    "draw_error": """
        share = draws / games
        return math.sqrt(share * (1 - share) / games)""",
    "tie_chance": "return (suits - 1) / (ranks * suits - 1)",
    "war_round": """
        place = 0
        while one[place] == two[place]:
            place += face_down + 1
        end = place + 1
        if one[place] > two[place]:
            return one[end:] + one[:end] + two[:end], two[end:]
        return one[end:], two[end:] + two[:end] + one[:end]""",
    "short_war": """
        if held_one < face_down + 1 or held_two < face_down + 1:
            return "draw" if held_one == held_two else "two" if held_one < held_two else "one"
        return "fight"
        """,
    "aces_chance": "return math.comb(4, aces) * math.comb(48, 26 - aces) / math.comb(52, 26)",
    "war_ending": """
        seen = set()
        for _ in range(limit):
            seen.add((tuple(one), tuple(two)))
            pot = [one.pop(0), two.pop(0)]
            (one if pot[0] > pot[1] else two).extend(pot)
            if not one or not two:
                return "one" if one else "two"
            if (tuple(one), tuple(two)) in seen:
                return "cycle"
        return "capped"
        """,
    "my_pickup": """
        cards = sorted(pot, key=lambda card: card.rank)
        return cards[::-1] if cards[-1].rank == 14 else cards""",
    "share_taken": 'return (decisions.count("deal") + decisions.count("wager")) / len(decisions)',
    "aversion_range": "return max(taken), min(refused)",
    "survivors_rate": """
        playing = [(1 - chance) ** (round_number - 1) for chance in chances]
        return sum(part * chance for part, chance in zip(playing, chances)) / sum(playing)""",
    "position_cost": "return offer * chance + going_on * (1 - chance)",
    "corrected_cost": """
        luck = sum(means_left) / len(means_left) - board_mean
        return sum(payouts) / len(payouts) - luck""",
    "best_offer": """
        best = lowest = None
        for offer, chance in chances.items():
            cost = offer * chance + going_on * (1 - chance)
            if best is None or cost < lowest:
                best, lowest = offer, cost
        return best""",
}

_PLAY = """
board.game.choose(1)
for _ in range(6):
    board.game.open(board.game.unopened[0])
board.game.deal()"""
# What the prose asks for besides, by the id of the cell that asks. An id runs that cell again.
STEPS = {
    "build-8": ["assert read_schedule(text, 4) == [1, 1, 1]"],
    "decide-4": ["assert sure_sum([100, 10_000], 10**6) > sure_sum([100, 10_000], 0)"],
    "decide-20": ["assert wheel_mean(list(wheels['wild']), 3) == 1.3125"],
    "study-28": ["study-29", "assert 'mine' in finalists"],
    "cards-33a": ["cards-33b"],
    "numbers-16": ["assert abs(5 / 20 - exact[26]) < 2 * draw_error(5, 20)"],
    "endless-40": ["head_to_head(my_pickup, 'high', face_down=2, games=20, seed=8)"],
    "class-14a": [_PLAY, "class-14b"],
}


def filled_in(cell):
    body = textwrap.dedent(HINTED[re.search(r"def (\w+)", cell)[1]]).strip()
    return cell.replace("    ...", textwrap.indent(body, "    "))


def work(notebook):
    """The cells that the student runs: the answers, and then the other steps."""
    sources = {cell.id: cell.source for cell in notebook.cells}
    answers = [filled_in(cell) for cell in course.code(notebook) if "exercises.check(" in cell]
    steps = [step for asked in sources for step in STEPS.get(asked, [])]
    return answers + [sources.get(step, step) for step in steps]
