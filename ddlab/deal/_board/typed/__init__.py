"""Boards as people type them: in lists and tables, with 50p, £5K or 12 sweets.

`amount` reads one prize, `layout` and `table` find the text that holds the prizes, `prizes` splits
it up, and `schedule` tells whether a schedule follows. `numbers` puts these together.
"""
