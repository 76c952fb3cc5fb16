"""The toolbox's console lines."""

import math
from collections.abc import Mapping

from nntoolbox.functions.trainer_registry import Trainer
from nntoolbox.language.structs import struct
from nntoolbox.training.objective import Objective
from nntoolbox.training.progress import Progress
from nntoolbox.training.steps import Stop

SHORT_OF_GOAL = Stop.EPOCHS, Stop.TIME, Stop.MIN_GRAD, Stop.MAX_MU, Stop.MIN_STEP


class Console:
    """Prints a line every `show` epochs, and the reason for stopping.

    Attributes
    ----------
    due : float
        The next epoch to show.
    is_held : bool
        Whether lines wait for `release`.
    """

    def __init__(
        self, trainer: Trainer, objective: Objective, param: struct, progress: Progress
    ) -> None:
        self._trainer, self._objective, self._param = trainer, objective, param
        self._progress = progress
        self._is_on = not math.isnan(param.show) and vars(param).get("showCommandLine", True)
        self.forget()

    def forget(self) -> None:
        """Start afresh."""
        self.due, self._shown = 0 if self._is_on else math.inf, -1
        self.is_held, self._held = False, list[str]()

    def show(self, epoch: int, row: Mapping[str, float]) -> None:
        """Print an epoch that is due, given its row of the record."""
        show = self._param.show
        # A fraction, such as 2.5, is due at those multiples of it that are whole.
        self.due = epoch + (float(show).as_integer_ratio()[0] if 0 < show < math.inf else math.inf)
        self._shown = epoch
        self._held.append(self._epoch_line(epoch, row))
        if not self.is_held:
            self.release()

    def release(self) -> None:
        """Print the lines that have waited, and hold no more."""
        self.is_held, lines, self._held = False, self._held, []
        for line in lines:
            self._progress.print(line)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self.release()

    def finish(self, epoch: int, row: Mapping[str, float], stop: str) -> None:
        """The last epoch, ``TRAINLM, Performance goal met.``, and a blank line."""
        if not self._is_on:
            return
        if epoch != self._shown:
            print(self._epoch_line(epoch, row))
        if stop in SHORT_OF_GOAL and self._trainer.family == "gradient":
            stop = stop.removesuffix(".") + self._objective.era.unmet_goal
        print(f"{self._trainer.name.upper()}, {stop}\n")

    def _epoch_line(self, epoch: int, row: Mapping[str, float]) -> str:
        """``TRAINLM, Epoch 0/500, MSE 0.376806/0, Gradient 0.527346/1e-10`` and its variants."""
        trainer, objective, param = self._trainer, self._objective, self._param
        search = f"-{param.searchFcn}" if "searchFcn" in trainer.defaults else ""
        parts = [trainer.name.upper() + search]
        if 0 < param.time < math.inf:
            parts.append(f"Time {100 * row['time'] / param.time:g}%")
        parts.append(f"Epoch {epoch:g}/{param.epochs:g}")
        perf = f"{objective.function.name.upper()} {row['perf']:g}/{param.goal:g}"
        match trainer.family:
            case "gradient":
                parts += perf, f"Gradient {row['gradient']:g}/{param.min_grad:g}"
            case "bayesian":
                parts += perf, f"SSW {row['ssX']:g}"
                parts.append(f"Grad {row['gradient']:4.2e}/{param.min_grad:4.2e}")
                parts.append(f"#Par {row['gamk']:4.2e}/{len(objective.start):g}")
            case "batch rule" if objective.errors:
                parts.append(f"{perf}.")
        return ", ".join(parts).replace("inf", "Inf").replace("nan", "NaN")
