"""The ``>>`` prompt: read statements from a terminal or a pipe, until they are whole."""

import functools
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from nntoolbox.language.structs import struct
from nntoolbox.matlab import session
from nntoolbox.matlab.graphics.figures import serve_windows
from nntoolbox.matlab.library import known_names
from nntoolbox.porting.failures import ScriptError, running
from nntoolbox.porting.respelling import LEXEME
from nntoolbox.porting.scope import Scope

OPENER = re.compile(r"(?:^|[,;])[ \t]*(?:if|for|parfor|while|switch|try|function)\b", re.MULTILINE)
HISTORY = ".nntoolbox_history"


class Quit(SystemExit):
    """``dbquit``, which gives up the code that has stopped at a prompt."""


def converse(scope: Scope, sign: str) -> int:
    """Run what is entered, and give 1 if a line from a pipe has failed. ``K>>`` can be left."""
    has_failed = False
    for text in statements(sign, scope.names):
        word = text.strip(" ;\t") if sign.startswith("K") else ""
        if word in ("dbcont", "return"):
            break
        if word == "dbquit":
            raise Quit(1)
        try:
            with running():
                session.current().finder.evaluate(scope, text, 0)
        except (ScriptError, KeyboardInterrupt) as failure:
            report(failure, scope)
            has_failed = True
        except Quit:
            pass
    return int(has_failed and not sys.stdin.isatty())


def report(failure: BaseException, scope: Scope) -> None:
    """Say what went wrong. If Ctrl-C has stopped a training, its work goes into a variable."""
    text = str(failure)
    if isinstance(failure, KeyboardInterrupt):
        text = "Interrupted."
        if work := {n: v for n, v in vars(failure).items() if not n.startswith("_")}:
            scope["interrupted"] = struct(work)
            text += f" The work so far is in interrupted.{next(iter(work))}."
    print(text, file=sys.stderr)


def is_whole(text: str) -> bool:
    """Whether no block, no square or curly bracket and no ``...`` is waiting for more lines."""
    brackets: list[str] = []
    code, ends, done, goes_on = "", 0, 0, False
    for match in LEXEME.finditer(text):
        code += "" if brackets else text[done : match.start()] + " "
        done, goes_on = match.end(), match.lastgroup == "continued" and match.end() == len(text)
        if match.lastgroup == "open" or match[0].strip() == "%{":
            brackets.append(match[0])
        elif match.lastgroup == "close" or match[0].strip() == "%}":
            del brackets[-1:]
        elif match.lastgroup == "keyword" and not brackets:
            ends += match[0].startswith("end")
            code += ";"
    is_open = len(OPENER.findall(code + ("" if brackets else text[done:]))) > ends
    return not (is_open or goes_on or set(brackets) - {"("})


def statements(sign: str, variables: Callable[[], Iterable[str]]) -> Iterator[str]:
    """What the user enters, until the input ends. Ctrl-C drops what has been typed so far."""
    read = _from_terminal(variables) if sys.stdin.isatty() else lambda sign: input()
    lines: list[str] = []
    while True:
        try:
            lines.append(read(" " * len(sign) if lines else sign))
        except KeyboardInterrupt:
            lines = []
            continue
        except EOFError:
            yield from ["\n".join(lines)] if lines else []
            return
        if is_whole(text := "\n".join(lines)):
            lines = []
            yield text


def _from_terminal(variables: Callable[[], Iterable[str]]) -> Callable[[str], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.history import FileHistory

    def words() -> list[str]:
        files = (each.stem for each in Path().glob("*.m"))
        return sorted({*variables(), *files, *known_names()})

    terminal: Any = PromptSession(
        history=FileHistory(Path.home() / HISTORY),
        completer=WordCompleter(words),
        complete_while_typing=False,
        enable_history_search=True,
    )
    return functools.partial(
        terminal.prompt, inputhook=lambda waiting: serve_windows(waiting.input_is_ready)
    )
