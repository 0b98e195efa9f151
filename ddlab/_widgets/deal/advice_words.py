"""What the adviser says, as HTML, in words for someone who has never met a utility."""

import math
from collections.abc import Mapping

from ddlab._text.money import money, rounded
from ddlab._widgets.common.kit import tag
from ddlab.deal import Rules
from ddlab.deal._advice.adviser import SKILL, Outlook, WagerOutlook, example_gamble
from ddlab.deal._advice.aversion import Bounds

_ATTITUDES = (
    (-0.01, "likes a gamble"),
    (0, "cares only about the mean"),
    (1.99, "is cautious"),
    (float("inf"), "hates risk"),
)
LEAST_AVERSION, MOST_AVERSION = -1, 3  # The ends of the slider.
_ESTIMATE_ERROR = 0.01
ESTIMATED = "This banker's offers are partly luck, so the advice is estimated by simulation."


def about(amount: float, rules: Rules) -> str:
    return money(rounded(amount), rules.currency)


def brief(found: Outlook, offer: float, rules: Rules) -> str:
    """Deal or No Deal and why, then the wager."""
    advice = found.without_wager
    worth = about(advice.break_even, rules)
    if _too_close(found) or worth == about(offer, rules):
        why = "Playing on is about as good as this offer."
    elif advice.action == "deal":
        why = f"Playing on is worth only {worth} to you."
    else:
        why = f"Playing on is worth more to you: {worth}."
    label = "My advice (estimated)" if found.estimated else "My advice"
    lead = f"<div>{tag('', f'{label}: {advice.action.title()}.', 'b')} {tag('', why, 'span')}</div>"
    if not found.wager:
        return lead
    wager, wheels = found.wager, " or ".join(map(str.title, dict.fromkeys(found.wager.wheels)))
    nothing = f" ({wager.nothing:.0%} nothing)" if wager.nothing else ""
    return lead + tag(
        "dd-note",
        f"{_wager_verdict(found, wager, offer)}, if you pass {SKILL:.0%} of challenges. "
        f"On the {wheels} wheel: {wager.more:.0%} to win more than the offer, "
        f"{wager.less:.0%} less{nothing}.",
    )


def _wager_verdict(found: Outlook, wager: WagerOutlook, offer: float) -> str:
    if found.advice.action == "wager":
        return "The wager is a risk, but worth even more to you"
    if found.advice.action == "deal" or wager.worth <= offer:
        return "The wager is not worth its risk"
    return "The wager is better kept for later"


def playing_on(found: Outlook, rules: Rules) -> str:
    better = found.next_offer_better
    facts = {
        "Break-even offer": about(found.without_wager.break_even, rules),
        "Chance that the next offer is better": (
            "no more offers" if better is None else f"{better:.0%}"
        ),
        "Chance that your case beats this offer": f"{found.case_beats_offer:.0%}",
    }
    estimated = ", estimated by simulation" if found.estimated else ""
    return _facts(f"If you say No Deal{estimated}", facts) + break_even(rules)


def wagering(wager: WagerOutlook, rules: Rules) -> str:
    facts = {
        "Sure sum that is as good as the wager": about(wager.worth, rules),
        "Chance of more than the offer": f"{wager.more:.0%}",
        "Chance of less than the offer": f"{wager.less:.0%}",
    }
    title = f"If you wager, and pass {SKILL:.0%} of challenges"
    return _facts(title, facts) + tag("dd-note", best_wheels(wager))


def best_wheels(wager: WagerOutlook) -> str:
    if len(set(wager.wheels)) == 1:
        return f"Spin {wager.wheels[0].title()}, however many challenges you pass."
    spins = (
        f"{wheel.title()} after "
        + " or ".join(str(passes) for passes, best in enumerate(wager.wheels) if best == wheel)
        for wheel in dict.fromkeys(wager.wheels)
    )
    return f"Spin {', and '.join(spins)} passes."


def _facts(title: str, facts: Mapping[str, str]) -> str:
    listed = "".join(tag("", name, "span") + tag("", value, "b") for name, value in facts.items())
    return f'{tag("dd-caption", title)}<div class="dd-facts">{listed}</div>'


def break_even(rules: Rules) -> str:
    without = " without wagering" if rules.twist else ""
    return tag(
        "dd-note",
        f"Break-even is the sure sum that is as good, to you, as playing on{without}. "
        "Take an offer above it, and refuse one below it.",
    )


def risk_scale(rules: Rules, aversion: float) -> str:
    attitude = next(words for most, words in _ATTITUDES if aversion <= most)
    prize, worth = example_gamble(rules, aversion)
    return tag(
        "dd-note",
        f"For someone who {attitude}: a coin toss for {about(prize, rules)} or nothing is as good "
        f"as a sure {about(worth, rules)}. If you would sell that toss for less, slide right. "
        "If you would want more, slide left.",
    )


def own_aversion(bounds: Bounds) -> str:
    low, high = (f"{each:.2f}".replace("-", "−") for each in bounds)
    if not bounds.consistent:
        said = "No one risk aversion explains all your decisions."
        if math.isfinite(bounds.low) and math.isfinite(bounds.high):
            said += f" Your Deal needs at least {low}, and a No Deal at most {high}."
    elif bounds.low == -math.inf and bounds.high == math.inf:
        said = "Your decisions fit any risk aversion, so this game says nothing about yours."
    elif bounds.low == -math.inf:
        said = f"Your decisions fit a risk aversion of at most {high}."
    elif bounds.high == math.inf:
        said = f"Your decisions fit a risk aversion of at least {low}."
    else:
        said = f"Your decisions fit a risk aversion between {low} and {high}."
    if bounds.consistent and (bounds.low > MOST_AVERSION or bounds.high < LEAST_AVERSION):
        said += f" That is {'more cautious' if bounds.low > 0 else 'bolder'} than the slider goes."
    return f"<div>{tag('', said, 'b')}</div>"


def verdict(found: Outlook, answer: str) -> str:
    """An answer is right if it is best either for someone who wagers or for one who never does."""
    if answer == found.without_wager.action or answer == found.advice.action == "wager":
        return "✓ same"
    if answer == found.advice.action:
        return "✓ to wager later"
    if answer == "wager":
        return found.advice.action
    return "✓ close call" if _too_close(found) else found.without_wager.action


def _too_close(found: Outlook) -> bool:
    """Whether the offer is the break-even, as nearly as that is known."""
    advice = found.without_wager
    error = _ESTIMATE_ERROR if found.estimated else 1e-9
    return math.isclose(advice.offer or 0, advice.break_even, rel_tol=error)
