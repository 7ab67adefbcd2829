"""The options of a `[[ban]]`."""

from sdscan import Names, Paths, Pattern, Rule, Source, Table, Where, option


class _Forms(Table):
    names = option(
        Names(),
        "Dotted names with `*` wildcards, under whatever alias they are used.",
        more="stricter",
    )
    access = option("", "Ban only this use of `names`: write, call or read.", more="looser")
    code = option(
        tuple[str, ...](),
        "Code patterns: `?` is any expression, `?name` a named one, `...` any arguments.",
        more="stricter",
    )
    where = option(
        Where(), "For a named hole: `matches`, `not-matches`, `literal` or `type`.", more="looser"
    )
    replace = option("", "What to write in place of `code`, with its holes.", more="neutral")
    imports = option(
        tuple[str, ...](), "Modules, or path patterns of files, not to depend on.", more="stricter"
    )
    pattern = option(Pattern(), "A regular expression.", more="stricter")
    within = option("code", "Where `pattern` must begin: code, comments, strings or anywhere.")
    query = option(
        "",
        "A tree-sitter query. Captures whose names start with `_` are not reported.",
        more="stricter",
    )


class BanOptions(_Forms, Rule[Source]):
    language = option(tuple[str, ...](), "The kinds of file to check; by default, scripts.")
    functions = option(Names(), "Ban it only in these functions, labels or screens.")
    allow = option(Paths(), "The files in which it is allowed.", must_match=True)
    may_be_absent = option(Names(), "Banned classes or members that need not exist.")
    message = option("", "What a finding says, in place of the standard text.", more="neutral")
    passing = option(tuple[str, ...](), "Examples that must not be reported.", more="neutral")
    failing = option(tuple[str, ...](), "Examples that must be reported.", more="neutral")
