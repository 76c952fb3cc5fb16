import io
import math
import sys

import pytest

import nntoolbox as nn
from nntoolbox.training import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


def as_seen(text):
    """The lines that are left once each carriage return has had its effect."""
    lines = []
    for written in text.split("\n"):
        line = ""
        for part in written.split("\r"):
            line = part + line[len(part) :]
        lines.append(line.rstrip())
    return lines


def train(show):
    net = nn.newff([[0, 1]], [1], ["purelin"], "traingd")
    net.trainParam.epochs, net.trainParam.show = 6, show
    return nn.train(net, [0, 1], [1, 2])


def compare(show):
    net = nn.newff([[0, 1]], [1], ["purelin"])
    net.trainParam.show = show
    return nn.compare(net, [0, 1], [1, 2], "trainlm", runs=6)


def output(monkeypatch, kind, call, show=2, patience=-1):
    stream = kind()
    nn.rng(0)
    monkeypatch.setattr(progress, "PATIENCE", patience)
    monkeypatch.setattr(sys, "stdout", stream)
    monkeypatch.setattr(sys, "stderr", stream)
    call(show)
    return stream.getvalue()


@pytest.mark.parametrize("call", [train, compare])
@pytest.mark.parametrize("screen", [Terminal, Notebook])
def test_a_screen_gets_a_bar_that_leaves_only_what_a_pipe_gets(monkeypatch, screen, call):
    piped, shown = output(monkeypatch, io.StringIO, call), output(monkeypatch, screen, call)
    assert "%|" in shown
    assert "\r" not in piped
    assert as_seen(shown) == piped.split("\n")


@pytest.mark.parametrize("call", [train, compare])
def test_show_nan_silences_everything(monkeypatch, call):
    assert output(monkeypatch, Terminal, call, show=math.nan) == ""


def test_a_short_call_has_no_bar(monkeypatch):
    assert "\r" not in output(monkeypatch, Terminal, train, patience=60)
