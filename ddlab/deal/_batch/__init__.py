"""The positions of many games at once, and strategies made ready to answer for them all."""
