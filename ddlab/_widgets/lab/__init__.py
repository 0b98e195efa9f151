"""The lab: simulations behind controls."""
