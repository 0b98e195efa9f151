"""Shape a banker: the study that follows its sliders as they move, with no Run or Cancel."""
