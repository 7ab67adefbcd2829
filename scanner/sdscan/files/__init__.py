"""The project's files: on disk, in git's index, in a revision, or unsaved in an editor."""
