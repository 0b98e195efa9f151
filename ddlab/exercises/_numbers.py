from ddlab.exercises._exercise import Exercise

EXERCISES: list[Exercise] = []
