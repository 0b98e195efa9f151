"""The table of real offers: reading it, and fitting and scoring bankers on it."""
