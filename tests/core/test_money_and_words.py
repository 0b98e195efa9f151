"""Amounts and counts as text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ddlab._text.money import short_money
from ddlab._text.words import counted

UNITS = {"k": 1e3, "M": 1e6, "B": 1e9, "T": 1e12}


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        (0.5, "$0.50"),
        (999.99, "$999.99"),
        (999.999, "$1k"),
        (250_000, "$250k"),
        (999_999, "$999,999"),
        (999_999.9, "$1M"),
        (-999_999_999, "−$1B"),
        (999_999_999_999, "$1T"),
        (1e15, "$1,000T"),
    ],
)
def test_short_amounts(amount, text):
    assert short_money(amount) == text


@given(st.sampled_from([1e3, 1e6, 1e9, 1e12]), st.floats(0.9999, 1) | st.floats(0.1, 10))
def test_a_short_amount_is_close_and_never_a_thousand_of_its_unit(power, share):
    text = short_money(power * share)[1:].replace(",", "")
    number, unit = float(text.rstrip("kMBT")), UNITS.get(text[-1], 1)
    assert number * unit == pytest.approx(power * share, rel=6e-5)
    assert unit == 1 or 1 <= number < 1000


def test_only_one_is_singular():
    texts = [counted(count, "round") for count in (0, 1, 1.0, 1.5, 2500)]
    assert texts == ["0 rounds", "1 round", "1 round", "1.5 rounds", "2,500 rounds"]
