"""Reads a board. Each cell is used, is plainly not data, or is reported with its line.

`layout` finds the figures, in a `table` or in `lists`. `schedule` tells where the prizes end, and
`currency` what they are counted in. `read` puts these together.
"""
