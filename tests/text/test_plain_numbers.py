"""The short way to parse a plain number agrees with the whole grammar."""

from hypothesis import given
from hypothesis import strategies as st

from ddlab._text.amounts import parse_amount


@given(st.from_regex(r"[0-9]{1,22}(\.[0-9]{1,4})?", fullmatch=True))
def test_a_plus_sign_changes_no_value(digits):
    assert parse_amount(digits).values == parse_amount(f"+{digits}").values
