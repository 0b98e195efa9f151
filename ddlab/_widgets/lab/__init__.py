"""The lab: simulations behind controls.

`screen.py` runs the chosen study, and `results_panel.py` shows what it found. To add a study, write
a class like those in `war_studies.py`, which follow `study.py`, and list it in `lab.py`. A study
makes public calls through a `StudyScript`, so the Python that the lab shows is what it ran.
"""
