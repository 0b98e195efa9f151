import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import BadFile, deal, war

RULES = [
    war.Rules(),
    war.Rules(reshuffle=True, face_down=9),
    war.Rules(pickup="seat", max_rounds=300),
]
STARTS = [
    lambda seed: war.Game(seed=seed, number=3),
    lambda seed: war.Game(war.Deck(war.Deck.shuffled(seed))),
    *(lambda seed, rules=rules: war.FullGame(None, rules, seed=seed, number=2) for rules in RULES),
    lambda seed: war.FullGame(war.Deck.shuffled(1), seed=seed),
    lambda seed: war.FullGame.from_hands([5, "AH", 2], ["5C", 14], seed=seed),
]


@settings(max_examples=60)
@given(st.sampled_from(STARTS), st.integers(0, 2**100), st.integers(0, 40))
def test_a_war_saved_at_any_point_goes_on_the_same(tmp_path, start, seed, steps):
    game = start(seed)
    for _ in range(steps):
        if not game.outcome:
            game.step()
    game.save(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text())["version"] == 2
    loaded = type(game).load(tmp_path / "game.json")
    assert (loaded.record, loaded.outcome, loaded.pot) == (game.record, game.outcome, game.pot)
    assert loaded.finish().record == game.finish().record


def test_the_wrong_kind_of_save_and_a_damaged_one_are_explained(tmp_path):
    war.FullGame(seed=7).save(path := tmp_path / "game.json")
    for load, cause in (war.Game.load, "war.FullGame.load"), (deal.Game.load, "saved game of War"):
        with pytest.raises(BadFile, match=cause):
            load(path)
    path.write_text(path.read_text().replace('"7"', '"8"'))
    with pytest.raises(BadFile, match="has changed since it was saved"):
        war.FullGame.load(path)
