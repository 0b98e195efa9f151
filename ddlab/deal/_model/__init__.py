"""The plain values that everything else speaks in: views, actions and random streams."""
