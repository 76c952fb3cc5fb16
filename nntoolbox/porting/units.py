"""Translate a whole script or function, with the lines that open and close it."""

import ast

from nntoolbox.matlab.kinds import Kind
from nntoolbox.porting import nodes, syntax
from nntoolbox.porting.calls import packed
from nntoolbox.porting.evaluation import HIDDEN
from nntoolbox.porting.expressions import copied
from nntoolbox.porting.facts import PRESENT, Facts, Unit
from nntoolbox.porting.nodes import (
    FUNCTION,
    PYTHON,
    TEMPORARY,
    VARIABLE,
    assign,
    call,
    constant,
    method,
    name,
)
from nntoolbox.porting.statements import Statements, annotation, ending, traced
from nntoolbox.porting.usage import changed_in


class Generator(Statements):
    """Python's `ast` for one unit."""

    def script(self) -> list[ast.stmt]:
        """The statements of a script. Its scope, if it has one, is there already."""
        scope, lines = self.make.storage.scope, self.body(set())
        if scope and self.context.is_port:
            return [nodes.placed(assign(scope, self.new_scope(is_base=constant(True))), 0), *lines]
        return lines

    def function(
        self, optional: int, *, counts: bool = False, checks: bool = False
    ) -> ast.FunctionDef:
        """The whole ``def``, whose last few parameters are `optional`.

        For `port`, a decorator `counts` the outputs, or `checks` the arguments, or both.
        """
        function, make = self.unit.function, self.make
        assert function
        named = [each if each != "~" else f"_{k}" for k, each in enumerate(function.named, 1)]
        rest = VARIABLE + "varargin" if "varargin" in function.parameters else ""
        given = {each: name(VARIABLE, each) for each in named if not each.startswith("_")}
        counted = [name(VARIABLE, each) for each in named]
        if rest:
            counted.append(nodes.starred(name(VARIABLE, "varargin")))
        used = {*self.names, *(n for seen in self.facts.scopes.values() for n in seen)}
        hidden = HIDDEN if make.storage.scope else used.intersection(HIDDEN)
        given |= {"nargin": call("count_given", *counted)} if "nargin" in hidden else {}
        given |= {"varargin": packed()} if rest else {}
        given |= {"nargout": name(VARIABLE, "nargout")} if "nargout" in hidden else {}

        opening = [
            line if hasattr(line, "is_placed") else nodes.placed(line, function.line)
            for line in self.opening(given)
        ]
        body = self.body(set(given))
        body.append(ending(function.last))
        if function.outputs or not self.context.is_port:
            body.append(nodes.placed(self.leaving(), function.last))
        is_told = "nargout" in hidden or not self.context.is_port
        arguments = nodes.parameters(
            [VARIABLE + each for each in named],
            optional=optional,
            rest=rest,
            **({"nargout": constant(1)} if is_told else {}),
        )
        definition = nodes.define(FUNCTION + function.name, arguments, [*opening, *body])
        if self.context.is_port:
            for parameter, text in zip(arguments.args, named, strict=True):
                parameter.annotation = annotation(self.facts.given.get(text, Kind()))
            if counts or (checks and any(each.annotation for each in arguments.args)):
                number = len(function.outputs) + ("varargout" in function.outputs)
                decorator = name(nodes.LIBRARY, "ported")
                definition.decorator_list = [
                    decorator if number == 1 else call(decorator, outputs=constant(number))
                ]
        return traced(nodes.placed(definition, function.line), function, self.unit.file)

    def opening(self, given: dict[str, ast.expr]) -> list[ast.stmt]:
        """Take in the arguments, with a copy of each that will be changed in place."""
        function, make, scope = self.unit.function, self.make, self.make.storage.scope
        assert function
        shared = {each for unit in self.inner for each in unit.shared}
        # An output that is surely assigned whole no longer holds the caller's value.
        returns = any(isinstance(each, syntax.Keyword) for each in syntax.walk(function.body))
        plain = (
            [] if returns else [each for each in function.body if isinstance(each, syntax.Assign)]
        )
        outputs = set(function.outputs).difference(*map(syntax.names_set_by, plain))
        changed = {*changed_in(function.body), *(function.outputs if scope else outputs), *shared}
        owned = [each for each in function.parameters if each in changed]
        if not scope:
            lines = [
                assign(make.variable(n), v) for n, v in given.items() if isinstance(v, ast.Call)
            ]
            for each in owned:
                value = copied(make.variable(each), self.facts.given.get(each, Kind()))
                lines += [assign(make.variable(each), value)] if isinstance(value, ast.Call) else []
            return lines

        variables = ast.Dict(list(map(constant, given)), list(given.values()))
        lines = [assign(scope, self.new_scope(variables))]
        if owned:
            lines.append(ast.Expr(method(scope, "own", *map(constant, owned))))
        if self.unit.shared:
            outer = name(TEMPORARY, f"ws#{self.depth - 1}")
            lines.append(
                ast.Expr(method(scope, "share", outer, *map(constant, sorted(self.unit.shared))))
            )
        return lines + [line for unit in self.inner for line in self.nested(unit)]

    def new_scope(self, *variables: ast.expr, **more: ast.expr) -> ast.expr:
        """``Scope(..)``. A ported one is told of the functions that it may have to look up."""
        if not self.context.is_port:
            return call(name(PYTHON, "Scope"), *variables, source=name(nodes.LIBRARY, "source"))
        if self.facts.assumed:
            more["calls"] = constant(" ".join(sorted(self.facts.assumed)))
        if lent := self.context.lent_functions(self.unit, self.facts):
            functions = [name(FUNCTION, each) for each in lent.values()]
            more["functions"] = ast.Dict(list(map(constant, lent)), functions)
        return call(name(PYTHON, "Scope"), *variables, **more)

    def nested(self, unit: Unit) -> list[ast.stmt]:
        """A function inside this one."""
        assert unit.function
        facts = self.facts.nested.get(unit.function) or Facts()
        inner = Generator(unit, facts, self.context, self.depth + 1)
        definition = inner.function(len(unit.function.named), counts=True)
        self.problems += inner.problems
        if self.context.is_port:  # It moves to the top, ahead of the comments before it.
            vars(definition)["moved_from"] = unit.function.last
            return [definition]
        own = name(FUNCTION, unit.function.name)
        return [definition, assign(own, call("Handle", constant(unit.function.name), own))]

    def body(self, given: set[str]) -> list[ast.stmt]:
        """The unit's statements. In a closed scope, what may stay unset is made beforehand."""
        facts, function = self.facts, self.unit.function
        unset = {n for n, known in facts.outputs.items() if known.presence is not PRESENT}
        early = (facts.made_early | facts.tested | unset) - given if facts.is_closed else set()
        lines: list[ast.stmt] = []
        for text in sorted(early & (unset | facts.tested)):
            lines.append(nodes.placed(self.reset(text), function.line if function else 1))
        early -= unset | facts.tested
        for node in self.unit.body:
            for text in early and [each for each in syntax.names_in([node]) if each in early]:
                lines.append(
                    traced(
                        nodes.placed(self.reset(text), node.line),
                        node,
                        self.unit.file,
                        is_early=True,
                    )
                )
                early.discard(text)
            lines += self.block([node])
        return lines
