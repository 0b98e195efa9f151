"""What the adviser says, as HTML, in words for someone who has never met a utility."""

import math

from ddlab._text.money import money, rounded
from ddlab._widgets.common.kit import tag
from ddlab.deal import Advice, Rules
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
    """The one best move, and why."""
    advice, wager = found.advice, found.wager
    move, worth = advice.action.title(), about(advice.break_even, rules)
    if wager and advice.action == "wager":
        move = "Wager it"
        why = (
            f"If you pass {SKILL:.0%} of challenges, it is worth {about(wager.worth, rules)} to "
            f"you, with a {wager.less:.0%} chance of paying less than the offer."
        )
    elif _too_close(advice, found.estimated) or worth == about(offer, rules):
        why = "Playing on is about as good as this offer."
    elif advice.action == "deal":
        why = f"Playing on is worth only {worth} to you."
    else:
        later = (
            ", with the wager still to come,"
            if wager and found.next_offer_better is not None
            else ""
        )
        why = f"Playing on{later} is worth more to you: {worth}."
    label = "My advice (estimated)" if found.estimated else "My advice"
    return f"{tag('', f'{label}: {move}.', 'b')} {tag('', why, 'span')}"


def playing_on(found: Outlook) -> str:
    facts = {
        "Chance that the next offer is better": found.next_offer_better,
        "Chance that your case beats this offer": found.case_beats_offer,
    }
    listed = "".join(
        tag("", name, "span") + tag("", f"{chance:.0%}", "b")
        for name, chance in facts.items()
        if chance is not None
    )
    title = "If you say No Deal" + (", estimated by simulation" if found.estimated else "")
    return f'{tag("dd-caption", title)}<div class="dd-facts">{listed}</div>'


def best_wheel(wager: WagerOutlook, passes: int) -> str:
    return tag("", f"My advice: Spin {wager.wheels[passes]}.", "b")


def break_even(rules: Rules) -> str:
    without = " without wagering" if rules.twist else ""
    return tag(
        "dd-note",
        f"Break-even is the sure sum that is as good, to you, as playing on{without}. "
        "Take an offer above it, and refuse one below it.",
    )


def risk_scale(rules: Rules, aversion: float) -> str:
    attitude = next(words for most, words in _ATTITUDES if aversion <= most)
    way = "less, slide right" if aversion < MOST_AVERSION else "more, slide left"
    prize, worth = example_gamble(rules, aversion)
    return tag(
        "dd-note",
        f"For someone who {attitude}, a coin toss for {about(prize, rules)} or nothing is worth "
        f"{about(worth, rules)}. If you would sell it for {way}.",
    )


def own_aversion(bounds: Bounds, *, wagered: bool = False) -> str:
    """What the decisions say of their maker, within the range of the slider."""
    low, high = (f"{each:.2f}".replace("-", "−") for each in bounds)
    has_low, has_high = bounds.low > LEAST_AVERSION, bounds.high < MOST_AVERSION
    if bounds.low > bounds.high:
        said = "No single risk aversion explains all your decisions."
    elif bounds.low > MOST_AVERSION:
        said = "Your decisions are more cautious than the slider goes."
    elif bounds.high < LEAST_AVERSION:
        said = "Your decisions are bolder than the slider goes."
    elif has_low and has_high:
        said = f"Your decisions fit a risk aversion between {low} and {high}."
    elif has_low:
        said = f"Your decisions fit a risk aversion of at least {low}."
    elif has_high:
        said = f"Your decisions fit a risk aversion of at most {high}."
    else:
        said = "Your decisions fit any risk aversion on the slider."
    return f"<div>{tag('', said, 'b')}{' That leaves out the wager.' * wagered}</div>"


def verdict(found: Outlook, answer: str) -> str:
    """An answer is right if it is best either for someone who wagers or for one who never does."""
    if answer == found.without_wager.action or answer == found.advice.action == "wager":
        return "✓ same"
    if answer == found.advice.action:
        return "✓ to wager later"
    if answer == "wager":
        return found.advice.action
    advice = found.without_wager
    return "✓ close call" if _too_close(advice, found.estimated) else advice.action


def _too_close(advice: Advice, estimated: bool) -> bool:
    """Whether the offer is the break-even, as nearly as that is known."""
    error = _ESTIMATE_ERROR if estimated else 1e-9
    return math.isclose(advice.offer or 0, advice.break_even, rel_tol=error)
