"""Studies of bankers by Monte Carlo: `compare`, `sweep` and `design`. Read `estimator.py` first."""
