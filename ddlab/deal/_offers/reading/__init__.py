"""Reads offers as they are published: `grids` gets the cells, `headings` finds the columns, and
`offer_rows` or `case_rows` makes offers of the rows. `read` puts these together.
"""
