# Purpose: the story's one source of randomness.
init python:
    def roll(sides: int) -> int:
        return renpy.random.randint(1, sides)
