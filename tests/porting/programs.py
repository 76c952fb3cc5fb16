"""Generate whole MATLAB programs: every operator in every context, with aliasing, branches, loops,
calls and changing classes.

They keep to what MATLAB and Octave are documented to do alike. So an array is never assigned an
element of another class, a condition's ``|`` has a scalar on its left, and a loop's variable is
not read after a loop that ran no times.
"""

import random

FUNCTIONS = {
    "poke": "function x = poke(x, k)\nx(k) = -7;",
    "same": "function y = same(x)\ny = x;",
    "both": "function [a, b] = both(x, y)\nif nargin < 2, y = 3; end\na = x + y;\n"
    "if nargout > 1, b = x; b(1) = y(1); end",
    "tally": "function varargout = tally(varargin)\nfor k = 1:max(nargout, 1)\n"
    "varargout{k} = k * numel(varargin);\nend",
    "bump": "function r = bump(x)\nglobal G\nG(1) = G(1) + 1;\nr = x(1) + G(1);",
    "grow": "function s = grow(s, v)\ns.v(end + 1) = v;\ns.n = numel(s.v);",
    "scaler": "function f = scaler(w)\nf = @(x) w(1) * x;",
    "depth": "function n = depth(k)\nif k <= 0, n = 0; return; end\nn = 1 + depth(k - 1);",
    "by_text": "function y = by_text(x)\neval('x(1) = 4; y = x;');\ny(end) = 5;",
    "swap_in": "t = u; u = v; v = t; v(1) = a;",
}
START = """a = 2; b = -0.5; z = 0; p = true; u = [3 -1 2]; v = 1:3; M = [4 1 0; -1 3 2; 2 1 5];
s.n = 1; s.v = [5 6 7]; s.in.w = [1 0 1]; c = {1, [7 8 9], 'ab'}; w = 'xy'; q = 1;
r = struct('n', {1, 2}, 'v', {[1 2 3], [4 5 6]}); f = @(x) x + 1; name = 'v';
"""
GLOBAL = "global G\nG = [1 2 3];\n"
ARITHMETIC = ["+", "-", ".*", "./", "+", "-", ".*", ".\\"]
RELATIONS = ["<", "<=", ">", ">=", "==", "~="]
# Values of any class, for the variable q.
ANYTHING = [
    *("uint8([200 3 100])", "int32(7)", "single(1.5)", "'abc'", "true", "[true false true]"),
    *("[]", "zeros(1, 0)", "[1; 2; 3]", "reshape(1:6, 1, 3, 2)", "-z", "1e308", "NaN", "2^53"),
]


class Writer:
    """Each method gives a piece of MATLAB, with sizes that mostly fit."""

    def __init__(self, seed):
        self.draw = random.Random(seed)
        self.counters, self.has_global = [], self.draw.random() < 0.3
        self.reaches_by_name = self.draw.random() < 0.3

    def pick(self, *forms, depth=0):
        """Choose a form, and fill its holes: S a scalar, V a row, L a truth, I an index, X any."""
        fill = {"S": self.scalar, "V": self.row, "L": self.truth, "I": self.index, "X": self.any}
        fill |= {
            "O": lambda _: self.draw.choice(ARITHMETIC),
            "R": lambda _: self.draw.choice(RELATIONS),
        }
        first, *rest = self.draw.choice(forms).split("#")
        return first + "".join(fill[part[0]](depth - 1) + part[1:] for part in rest)

    def index(self, depth):
        plain = ["1", "2", "3", *self.counters * 2]
        return self.pick(
            *plain, *["1 + (#L)", "mod(fix(9 * atan(a)), 3) + 1"] * (depth > 0), depth=depth
        )

    def scalar(self, depth):
        plain = ["a", "b", "z", "s.n", "2", "3", "0", ".5", "c{1}", "r(2).n", *self.counters]
        if depth <= 0:
            return self.pick(*plain)
        calls = ["bump(G)", "G(#I) + bump(u)"] if self.has_global else []
        calls += ["eval('a + 1')", "exist('t', 'var')"] if self.reaches_by_name else []
        return self.pick(
            *["#S #O #S"] * 6,
            *("#S * #S", "#S / #S", "(#S)", "- #S", "(#S)^2", "2^-#I", "(#S)'", "#S + (#L)"),
            *("u(#I)", "v(end)", "M(#I, end - 1)", "s.v(#I)", "s.in.w(end)", "c{2}(#I)"),
            *("r(1).v(#I)", "s.(name)(#I)", "f(#S)", "sum(#V)", "max(#V)", "numel(#X)"),
            *("(#V) * (#V)'", "abs(#S)", "min(#S, #S)", "both(#S)", "same(#S)", "depth(#I)"),
            *("tally(c{:})", "tally(r.n, #S)", "sum([r.n])", "sum(~(#V > 1))", "mean(#V)"),
            *("feval(@(k) k * a, #S)", "u(min(end, #I))", "size(#X, 2)", "double(#L)", *calls),
            depth=depth,
        )

    def row(self, depth):
        plain = ["u", "v", "s.v(1:3)", "s.in.w", "c{2}", "r(2).v", "[1 0 2]", "(1:3)"]
        if depth <= 0:
            return self.pick(*plain, *["G"] * self.has_global)
        return self.pick(
            *["#V #O #V", "#V #O #S", "#S #O #V"] * 2,
            *("(#V) * M", "(#S) * #V", "(#V) / (#S)", "- #V", "(#V).^2", "[(#S), (#S), (#S)]"),
            *("[(#S), u(2:end)]", "M(#I, :)", "M(:, #I)'", "u([3 1 #I])", "u(end:-1:1)"),
            *("poke(#V, #I)", "same(#V)", "f(#V)", "(#V) .* (#V #R #S)", "cumsum(#V)", "sum(M)"),
            *("arrayfun(@(e) e * b + u(1), #V)", "cellfun(@numel, c(1:3))", "[r(1:2).n, (#S)]"),
            *("ones(1, 3) * (#S)", "by_text(#V)", "[c{[1 1]}, 4]", "fliplr(#V)", "+(#V #R #V)"),
            depth=depth,
        )

    def truth(self, depth):
        if depth <= 0:
            return self.pick("p", "a > 1", "b == z", "true", "false", "~p")
        return self.pick(
            *["#S #R #S"] * 4,
            *("#L && #L", "#L || #L", "(#L) & (#L)", "(#L) | (#L)", "~(#L)", "any(#V #R #S)"),
            *("all(#V #R #V)", "isempty(#X)", "isequal(#X, #X)", "strcmp(w, 'xy')", "ischar(q)"),
            depth=depth,
        )

    def any(self, depth):
        return self.pick(
            "q", "q", "#S", "#V", "#L", "M", "w", "u(u > 0)", "u(~(v > 1))", depth=depth
        )

    def simple(self):
        extra = []
        if self.has_global:
            extra += ["G = #V", "G(#I) = #S", "u = G", "u = G + bump(v)"]
            extra += ["v(mod(fix(9 * atan(bump(u))), 3) + 1) = bump(v)"]
        if self.reaches_by_name:
            extra += ["eval('u(2) = a; v = u;')", "eval(['n' num2str(#I) ' = v;'])", "swap_in"]
            extra += ["clear t", "t = u", "clear y; y(#I) = #S"]
        return self.pick(
            *("a = #S", "b = #S", "z = #S", "p = #L", "u = #V", "v = #V", "v = u", "u = s.in.w"),
            *("u(#I) = #S", "v(#I) = #S", "M(#I, :) = #V", "M(#I, #I) = #S", "u(u > 2) = #S"),
            *("s.v = #V", "s.v(#I) = #S", "s.in.w(#I) = #S", "s.n = #S", "s.(name)(#I) = #S"),
            *(
                "s.in.w = u",
                "v = s.(name)(1:3)",
                "old = s",
                "old = s; s.in.w(1) = #S",
                "s = grow(s, #S)",
            ),
            *("c{2} = #V", "c{2}(#I) = #S", "c{1} = #S", "c{end + 1} = s", "d = c", "u = c{2}"),
            *("r(1).v(#I) = #S", "r(2) = r(1)", "one = r(2); one.v(1) = #S", "r(end + 1) = r(1)"),
            *(
                "[r.n] = deal(#S)",
                "[r(1:2).n] = deal(#S, #S)",
                "[d{1:2}] = tally(#X)",
                "kept = {s, u}",
            ),
            *("[a, u] = both(u(1), #S); u = [u u u]", "[b, k1] = max(#V)", "[~, v] = sort(#V)"),
            *("[s.n, u(#I)] = deal(#S, #S)", "[k1, v(2)] = min(#V)", "[u, v] = deal(v, u)"),
            *(
                "f = @(x) x .* u(1) - a",
                "f = scaler(u); u(1) = #S",
                "f = @same",
                "g = @(x) max(x); [a, k1] = g(#V)",
            ),
            *(
                "list(#I) = #S",
                "e.x(#I).y = #V",
                "hist_ = [u; v]",
                "y = u; y(#I) = []",
                "w = [w(1) 'y']",
            ),
            *(
                f"q = {self.draw.choice(ANYTHING)}",
                "q = q #O #S",
                "q = #S #O q",
                "q = -q",
                "y = q #R #S",
            ),
            *(
                "q = [q, q]; q = q(1:min(end, 3))",
                "y = q * 2 / 3",
                "y = 1 ./ (q * z)",
                "y = ~isempty(q) && q(1) > 1",
            ),
            *(
                "fprintf('%g %g\\n', #S, #S)",
                "fprintf('%g,', #V)",
                "fprintf('%s %d\\n', class(q), #L)",
            ),
            *extra,
            depth=self.draw.choice([2, 2, 3, 4]),
        )

    def block(self, depth, length):
        return "\n".join(self.statement(depth) for _ in range(self.draw.randint(1, length)))

    def statement(self, depth):
        kind = self.draw.choice(["if", "for", "while", "switch", "try"])
        if not depth or self.draw.random() < 0.7:
            return self.simple() + ";"
        if kind in ("for", "while"):
            return self.loop(kind, depth)
        first, second, third = (self.block(depth - 1, 3) for _ in range(3))
        if kind == "switch":
            head = self.pick("#I", depth=2)
            return (
                f"switch {head}\ncase 1\n{first}\ncase {{2, 5}}\n{second}\notherwise\n{third}\nend"
            )
        if kind == "try":
            fault = self.pick(
                "a = u(2 + #I)", "error('my:id', 'no')", "b = s.none", "y = u + [1 2]", "z = 1"
            )
            return f"try\n{first}\n{fault};\n{second}\ncatch\n{third}\nend"
        test, other = (
            self.pick("#L", "#L", "#V #R #S", "(#L) | (#V > 0)", depth=3) for _ in range(2)
        )
        rest = self.draw.choice(
            ["", f"else\n{second}\n", f"elseif {other}\n{second}\nelse\n{third}\n"]
        )
        return f"if {test}\n{first}\n{rest}end"

    def loop(self, kind, depth):
        counter = f"i{depth}"
        head = self.pick("1:3", "1:#I", "3:-1:#I", "[2 1]", "1:numel(u)", "find([1 0 1])", depth=1)
        self.counters.append(counter)
        leave = self.pick("", "", "if #L, break, end\n", "if #L, continue, end\n", depth=2)
        body = f"{self.block(depth - 1, 3)}\n{leave}{self.block(depth - 1, 2)}"
        self.counters.pop()
        if kind == "for":
            return f"for {counter} = {head}\n{body}\nend"
        return f"{counter} = 0;\nwhile {counter} < 3\n{counter} = {counter} + 1;\n{body}\nend"


def program(seed):
    """A script, and the function files of its own that it needs."""
    writer = Writer(seed)
    body = START + GLOBAL * writer.has_global + writer.block(3, 9)
    form = seed % 3
    if form == 0:
        return body, {}
    if form == 1:  # One top-level statement, so that `run` infers it all in one piece.
        return f"if true\n{body}\nend", {}
    names = "a, b, z, p, u, v, M, s, c, w, q, r"
    return f"[{names}] = whole{seed}();", {
        f"whole{seed}": f"function [{names}] = whole{seed}()\n{body}"
    }
