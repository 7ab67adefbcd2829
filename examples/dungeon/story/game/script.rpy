# Purpose: the scene before the dungeon.
label start:
    "The gate is shut."
    if roll(6) > 3:
        jump inside
    "You wait [renpy.random.randint(2, 5)] days."
    return

label inside:
    "It creaks open."
    return
