"""From users' files to rows of cells and amounts, and back to files that are safe to open."""
