"""The rule `test-without-assertion`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from sdscan import Example, Fact, Names, Project, Reference, Report, Rule, Scope, Script, option

_ASSERTIONS = """
    assert assert_* assert* *.assert* *.raises *.warns pytest.fail self.fail fail fail_test
    pass_test pending AssertionError
""".split()


class _Function(NamedTuple):
    file: str
    scope: str


class _Script(NamedTuple):
    tests: list[Fact]
    statements: list[Fact]  # that assert
    calls: list[Reference]


class TestWithoutAssertion(Rule):
    """Every test can fail.

    A test that asserts nothing passes whatever the code does. A test function must reach one of
    `assertions`, directly or through any helpers of the project.
    """

    id = "test-without-assertion"
    fix = "Assert what the test is meant to show."
    languages = frozenset({"gdscript", "python"})
    opt_in = True
    functions = option(
        Names(["test_*", "_test_*"]), "The names of test functions.", more="stricter"
    )
    assertions = option(
        Names(_ASSERTIONS), "The calls that assert; `assert` is Python's statement.", more="looser"
    )

    passing = (
        """
        func test_heal():
            _check_hp(3)

        func _check_hp(hp):
            assert_eq(unit.hp, hp)
        """,
        Example(
            {
                "test_a.py": """
                from checks import full

                def test_heal():
                    full(heal())

                def test_overheal():
                    if heal() > 3:
                        raise AssertionError
                """,
                "checks.py": """
                def full(unit):
                    assert unit.hp == 3
                """,
            }
        ),
    )
    failing = (
        """
        func test_heal():  # <-
            unit.heal()
            print("assert_eq")
        """,
    )

    def collect(self, source: Script) -> Iterator[_Script]:
        tests = [
            Fact(source.place(function.at), function.name)
            for function in source.functions
            if self.functions.match(function.name) and _may_be_test(source, function)
        ]
        asserting = [at for at, node in source.words("assert") if node.type == "assert_statement"]
        statements = [Fact(source.place(at), "assert") for at in asserting]
        for at, node in source.words("AssertionError"):
            if node.parent and node.parent.type == "raise_statement":
                statements.append(Fact(source.place(at), "AssertionError"))
        once = {(r.at.scope, r.name): r for r in source.references() if r.at.scope and _may_run(r)}
        yield _Script(tests, statements, list(once.values()))

    def check_project(self, project: Project) -> Iterator[Report]:
        graph = _Calls(self, project)
        for script in project.facts(self, _Script):
            for test in script.tests:
                if not graph.asserts(_Function(test.at.file, test.at.scope)):
                    yield Report(test.at, f"`{test.name}` reaches no assertion")


def _may_be_test(source: Script, function: Scope) -> bool:
    is_nested = function.parent and function.parent.kind == "function"
    return not (is_nested or any("fixture" in name for name in source.decorators(function)))


def _may_run(reference: Reference) -> bool:
    return reference.role == "call" or (reference.role == "value" and reference.origin == "defined")


class _Calls:
    def __init__(self, rule: TestWithoutAssertion, project: Project) -> None:
        self._rule = rule
        self._project = project
        self._calls: dict[str, dict[str, list[Reference | Fact]]] = {}
        self._silent: set[_Function] = set()

    def asserts(self, test: _Function) -> bool:
        reached, seen = [test], {test}
        for function in reached:
            calls = self._made_by(function)
            if any(map(self._is_assertion, calls)):
                return True
            helpers = {
                helper
                for call in calls
                if isinstance(call, Reference)
                for helper in self._targets(call)
            }
            reached += sorted(helpers - seen - self._silent)
            seen |= helpers
        self._silent |= seen
        return False

    def _made_by(self, function: _Function) -> list[Reference | Fact]:
        """The calls and asserting statements in a function and in those nested in it."""
        if function.file not in self._calls:
            by_scope = self._calls[function.file] = {}
            for script in self._project.facts(self._rule, _Script, [function.file]):
                made: list[Reference | Fact] = [*script.statements, *script.calls]
                for each in made:
                    for scope in accumulate(each.at.scope.split("."), "{}.{}".format):
                        by_scope.setdefault(scope, []).append(each)
        return self._calls[function.file].get(function.scope, [])

    def _is_assertion(self, call: Reference | Fact) -> bool:
        if isinstance(call, Fact):
            return bool(self._rule.assertions.match(call.name))
        names = (call.name, call.name.removeprefix("self."))
        return any(
            map(self._rule.assertions.match, (*names, *self._project.resolve(call).spellings))
        )

    def _targets(self, call: Reference) -> list[_Function]:
        """Where the type of the receiver is not known, any method of that name may be meant."""
        meaning = self._project.resolve(call)
        named = self._functions.get(meaning.name.rpartition(".")[2], [])
        if meaning.defined_in:
            return [function for function in named if function.file == meaning.defined_in]
        return [] if meaning.kind == "external" and not call.name.startswith("super") else named

    @cached_property
    def _functions(self) -> dict[str, list[_Function]]:
        named: dict[str, list[_Function]] = {}
        for path, outline in self._project.outlines(
            self._project.files_in("gdscript", "python")
        ).items():
            for scope in (scope for scope, (kind, _, _) in outline.items() if kind == "function"):
                named.setdefault(scope.rpartition(".")[2], []).append(_Function(path, scope))
        return named
