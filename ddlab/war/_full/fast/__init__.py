"""Full War in compiled loops. The optional `side_by_side.py` plays the default rules fastest."""
