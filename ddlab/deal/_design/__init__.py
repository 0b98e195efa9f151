"""The search for the cheapest banker."""
