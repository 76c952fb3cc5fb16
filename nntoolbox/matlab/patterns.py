"""Regular expressions."""

import functools
import itertools
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.cells import cell
from nntoolbox.language.structs import struct
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    choice,
    class_name,
    string_object,
    text_rows,
)
from nntoolbox.matlab.formatting import unescaped
from nntoolbox.matlab.joining import horzcat
from nntoolbox.matlab.options import flags
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.strings import in_class_of, is_collection, one_line, over, pieces_of

OUTPUTS = ("start", "end", "tokenextents", "match", "tokens", "names", "split")
MODES = {"ignorecase": re.IGNORECASE, "lineanchors": re.MULTILINE, "freespacing": re.VERBOSE}
DEFAULTS = ("all", "matchcase", "noemptymatch", "dotall", "stringanchors", "nowarnings")
OPTIONS = ("once", "emptymatch", "dotexceptnewline", *MODES, *DEFAULTS)
SYNTAX = re.compile(r"\\k<\w+>|\\.|\[\^?\]?(?:\\.|[^\]])*\]|\(\?<\w+>|\(\?[?@(]?|.", re.DOTALL)
IN_PYTHON = {r"\<": r"\b(?=\w)", r"\>": r"\b(?<=\w)", r"\b": r"\x08"}


class _Pattern:
    """An expression of MATLAB's, for which only the outermost groups are tokens."""

    def __init__(self, expression: Any, words: set[str]) -> None:
        self.words, self.has_branches = words, False
        self.groups: list[int] = []
        parts, count = [], 0
        opened: list[bool] = []  # For each open parenthesis, whether it captures.
        for part in SYNTAX.findall(one_line(expression)):
            if part in ("(??", "(?@", "(?("):
                raise UnsupportedError(f"{part} in a regular expression is not supported.")
            if part.startswith("("):
                count += part != "(?"
                if part != "(?" and not any(opened):
                    self.groups.append(count)
                opened.append(part != "(?")
            elif part == ")":
                del opened[-1:]
            self.has_branches |= part == "|" and not any(opened)
            parts.append(self._translated(part))
        modes = sum(mode for name, mode in MODES.items() if name in words)
        try:
            self.compiled = re.compile(
                "".join(parts), modes | (0 if "dotexceptnewline" in words else re.S)
            )
        except re.error:
            raise UnsupportedError(f"The expression {expression!r} is not supported.") from None

    def _translated(self, part: str) -> str:
        if part == "$" and "lineanchors" not in self.words:
            return r"\Z"  # Python's $ also matches before a last newline.
        if part.startswith("(?<"):
            return "(?P" + part[2:]
        return f"(?P={part[3:-1]})" if part.startswith(r"\k<") else IN_PYTHON.get(part, part)

    def matches(self, text: str) -> list[re.Match[str]]:
        """The matches that count."""
        found = [m for m in self.compiled.finditer(text) if m[0] or "emptymatch" in self.words]
        return found[:1] if "once" in self.words else found

    def spans(self, match: re.Match[str]) -> list[tuple[int, int]]:
        """Where each token lies. One that was optional and is absent is empty."""
        spans, end = [], match.start()
        for group in self.groups or [0]:
            if match[group] is not None:
                spans.append(match.span(group))
                end = match.end(group)
            elif not self.has_branches:
                spans.append((end, end))
        return spans


def _between(text: str, found: Sequence[re.Match[str]]) -> list[str]:
    ends = [0, *(end for match in found for end in match.span()), len(text)]
    return [text[start:stop] for start, stop in zip(ends[::2], ends[1::2], strict=True)]


def _of_match(wanted: str, pattern: _Pattern, match: re.Match[str], model: Any) -> Any:
    if wanted in ("start", "end"):
        return match.start() + 1.0 if wanted == "start" else float(match.end())
    if wanted == "tokenextents":
        return np.array([[start + 1.0, stop] for start, stop in pattern.spans(match)])
    if wanted == "tokens":
        return pieces_of(model, [match.string[start:stop] for start, stop in pattern.spans(match)])
    kind = string_object if isinstance(model, string_object) else str
    if wanted == "names":
        return struct({name: kind(text) for name, text in match.groupdict("").items()})
    return kind(match[0])


def _output(wanted: str, text: Any, expression: Any, words: set[str]) -> Any:
    """One output of `regexp` for one text."""
    pattern, line = _Pattern(expression, words), one_line(text)
    found = pattern.matches(line)
    if wanted == "split":
        return pieces_of(text, _between(line, found))
    if wanted == "names" and not pattern.compiled.groupindex:
        return struct()
    results = [_of_match(wanted, pattern, match, text) for match in found]
    if "once" in words and (results or wanted in ("match", "tokenextents")):
        return results[0] if results else "" if wanted == "match" else np.empty((0, 0))
    if wanted in ("start", "end", "names"):
        empty = np.empty((0, 0), object if wanted == "names" else float)
        return horzcat(*results) if results else empty
    if not results:
        return cell(0, 0)
    return pieces_of(text, results) if wanted == "match" else cell(results)


def _found(name: str, text: Any, expression: Any, options: Sequence[Any], count: int) -> Any:
    words = [choice(name, option, *OUTPUTS, *OPTIONS) for option in options]
    outputs = []
    for wanted in [*dict.fromkeys([given for given in words if given in OUTPUTS] + [*OUTPUTS])][
        :count
    ]:
        results = over(functools.partial(_output, wanted, words=set(words)), text, expression)
        is_single = not (is_collection(text) or is_collection(expression))
        are_strings = wanted == "match" and "once" in words and class_name(text) == "string"
        outputs.append(
            results.item() if is_single else results if are_strings else cell.from_items(results)
        )
    return tuple(outputs)


@builtin
def regexp(text: Any, expression: Any, *options: Any, nargout: int = 1) -> Any:
    """Where a pattern starts and ends, its tokens and so on; or the outputs that are named."""
    return _found("regexp", text, expression, options, nargout)


@builtin
def regexpi(text: Any, expression: Any, *options: Any, nargout: int = 1) -> Any:
    """As `regexp`, but for letter case."""
    return _found("regexpi", text, expression, (*options, "ignorecase"), nargout)


def _replaced(line: str, pattern: _Pattern, new: str) -> str:
    def expanded(match: re.Match[str]) -> str:
        tokens = [match[0], *(line[start:stop] for start, stop in pattern.spans(match))]
        known = {f"${k}": token for k, token in enumerate(tokens)}
        known |= {f"$<{name}>": token for name, token in match.groupdict("").items()}
        return re.sub(
            r"\\.|\$\d|\$<\w+>",
            lambda part: (
                unescaped(part[0])[-1] if part[0][0] == "\\" else known.get(part[0], part[0])
            ),
            new,
        )

    found = pattern.matches(line)
    return "".join(
        a + b for a, b in zip(_between(line, found), [*map(expanded, found), ""], strict=True)
    )


@builtin
def regexprep(text: Any, expression: Any, new: Any, *options: Any) -> Any:
    """Replace each match of a pattern, or of several in turn. ``$1`` stands for a token."""
    _, words = flags("regexprep", options, 0, *OPTIONS)
    patterns = [_Pattern(one, words) for one in text_rows(expression)]
    news = text_rows(new) or [""]
    if any(re.search(r"\$[{`']|\\[xo]", one) for one in news):
        raise UnsupportedError(f"The replacement {new!r} is not supported.")
    if len(news) not in (1, len(patterns)):
        raise ValueError("regexprep needs one replacement, or one for each expression.")
    lines = over(one_line, text)
    for pattern, one in zip(patterns, itertools.cycle(news)):
        lines = over(functools.partial(_replaced, pattern=pattern, new=one), lines)
    return in_class_of(text, lines)
