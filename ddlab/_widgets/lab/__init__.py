"""The lab: simulations behind controls.

`screen.py` runs the chosen study, and `results_panel.py` shows what it found. To add a study, write
a class like those in `war_studies.py`, which follow `study.py`, and list it in `lab.py`.
"""
