"""Tests that need what .ci/front-ends installs. It names them, and pytest alone finds none."""
