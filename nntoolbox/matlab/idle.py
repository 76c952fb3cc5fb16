"""Commands that change no variable and have no counterpart here, so that scripts pass them by."""

from typing import Any

from nntoolbox.language.messages import warn
from nntoolbox.matlab.registry import export
from nntoolbox.unavailable import UNAVAILABLE

IDLE = (
    "home echo web which ver more beep sound pack pkg rehash dbstop "
    "commandwindow nntraintool zoom pan rotate3d hidden light lighting camlight material whitebg "
    "colordef opengl refresh movegui datacursormode uiwait matlabpool"
)


@export(also=IDLE)
def clc(*arguments: Any) -> None:
    """A command for MATLAB's desktop or lighting, which does nothing here."""


def _left_out(name: str) -> None:
    reason = UNAVAILABLE.get(name, "It changes no variable.")
    warn(f"{name} has no counterpart here, and the script goes on without it. {reason}")


@export
def diary(*arguments: Any) -> None:
    """Keep a log of the console, in MATLAB. Here it only warns."""
    _left_out("diary")


@export
def gtext(*arguments: Any) -> None:
    """Place text with the mouse, in MATLAB. Here it only warns."""
    _left_out("gtext")


@export
def linkaxes(*arguments: Any) -> None:
    """Tie the limits of axes, in MATLAB. Here it only warns."""
    _left_out("linkaxes")


@export
def pbaspect(*arguments: Any) -> None:
    """Set the shape of the axes' box, in MATLAB. Here it only warns."""
    _left_out("pbaspect")


@export
def datetick(*arguments: Any) -> None:
    """Label ticks with dates, in MATLAB. Here it only warns."""
    _left_out("datetick")


@export
def refline(*arguments: Any) -> None:
    """Add a reference line, in MATLAB. Here it only warns."""
    _left_out("refline")


@export
def gensim(*arguments: Any) -> None:
    """Make a Simulink block, in MATLAB. Here it only warns."""
    _left_out("gensim")


@export
def nntool(*arguments: Any) -> None:
    """Open the network manager, in MATLAB. Here it only warns."""
    _left_out("nntool")


@export
def nnstart(*arguments: Any) -> None:
    """Open the start window, in MATLAB. Here it only warns."""
    _left_out("nnstart")


@export
def nftool(*arguments: Any) -> None:
    """Open the fitting wizard, in MATLAB. Here it only warns."""
    _left_out("nftool")


@export
def nprtool(*arguments: Any) -> None:
    """Open the pattern recognition wizard, in MATLAB. Here it only warns."""
    _left_out("nprtool")


@export
def nctool(*arguments: Any) -> None:
    """Open the clustering wizard, in MATLAB. Here it only warns."""
    _left_out("nctool")


@export
def ntstool(*arguments: Any) -> None:
    """Open the time series wizard, in MATLAB. Here it only warns."""
    _left_out("ntstool")
