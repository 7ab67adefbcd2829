"""The option that every rule has which reports a missing thing."""

from sdscan import Paths, Table, option


class Providing(Table):
    provided = option(
        Paths(), "Paths or names, with wildcards, that a mod, a pack or a base game supplies."
    )
