"""Cards and decks: how they are written, read and shuffled."""
