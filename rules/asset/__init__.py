"""Images, sounds and other files that a game loads."""
