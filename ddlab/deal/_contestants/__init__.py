"""Real contestants: models of how they decide, fitted to a table of offers."""
