"""The ground floor: errors, checks, chance, estimates and compiled loops. It knows no game."""
