"""The saved games of a class, as one table of offers."""
