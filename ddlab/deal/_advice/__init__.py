"""What the solver says of one person's game: advice on an offer, and their aversion to risk."""
