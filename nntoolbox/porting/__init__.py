"""Run MATLAB code, and translate it into Python. docs/architecture.md shows how the files fit."""

from nntoolbox.matlab import session
from nntoolbox.porting import commands
from nntoolbox.porting.failures import ScriptError
from nntoolbox.porting.loader import Finder
from nntoolbox.porting.scope import Scope
from nntoolbox.porting.workspace import Workspace

__all__ = ["Scope", "ScriptError", "Workspace", "commands"]

# Ported programs run in the first session, and look names up there.
session.FIRST.finder = Finder(session.FIRST)
