"""Long runs of any game: batches, workers, progress, and the results that they share."""
