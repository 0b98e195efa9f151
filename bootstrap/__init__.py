"""What run.py needs before anything is installed, so only the standard library is used here."""
