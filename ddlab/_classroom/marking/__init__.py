"""`ddlab mark`: completion marks for the exercises in handed-in notebooks."""
