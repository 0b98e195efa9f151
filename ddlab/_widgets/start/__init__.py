"""The start screen, the way between it and the boards, and the games that are kept."""
