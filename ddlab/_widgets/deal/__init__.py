"""The boards of Deal or No Deal."""
