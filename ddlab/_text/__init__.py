"""Text in and out: files, rows of cells, amounts, saves, and money and plurals in words."""
