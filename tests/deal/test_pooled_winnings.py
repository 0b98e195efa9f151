"""A run that keeps no games still counts each amount apart, however its batches differ."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ddlab.deal._simulation.histogram import Histogram

# Each has a bin of its own, and some of those bins are neighbours.
amounts = st.sampled_from([0, 0.01, 1, 126, 127, 128, 129, 130, 10**15])


@given(st.lists(st.lists(amounts, min_size=1), min_size=2, max_size=4))
def test_batches_add_up_to_a_count_of_each_amount(batches):
    first, *others = (Histogram.of(np.array(batch, float)) for batch in batches)
    total = sum(others, first)
    counted = sorted(Counter(amount for batch in batches for amount in batch).items())
    assert total.amounts.tolist() == pytest.approx([amount for amount, _ in counted])
    assert total.counts.tolist() == [count for _, count in counted]
