import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from matplotlib.backend_bases import CloseEvent, MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg
from nbclient import NotebookClient
from numpy.testing import assert_array_equal

from nntoolbox import fitnet, getwb, newff, rng, train
from nntoolbox.plots.live import ProgressWindow
from nntoolbox.training import watch

P = np.linspace(-1, 1, 21)


def run(**param):
    rng(1)
    net = fitnet(2, "traingd")
    net.divideFcn, net.trainParam.epochs = "", 5
    for name, value in param.items():
        net.trainParam[name] = value
    return train(net, P, P**2, nargout=2)


@pytest.fixture
def events(monkeypatch):
    """Make Agg pass for a display. It does one of these things each time that it is listened to."""
    queue = []
    monkeypatch.setenv("DISPLAY", ":0")
    plt.switch_backend("agg")
    monkeypatch.setattr(FigureCanvasAgg, "required_interactive_framework", "test")
    monkeypatch.setattr(FigureCanvasAgg, "flush_events", lambda self: queue and queue.pop(0)(self))
    monkeypatch.setattr(FigureCanvasAgg.manager_class, "show", lambda self: None)
    monkeypatch.setattr(ProgressWindow, "_open", None)
    monkeypatch.setattr(watch, "PATIENCE", 0)
    monkeypatch.setattr(watch, "LISTEN", 0)
    return queue


def wait(canvas):
    pass


def press_stop(canvas):
    x, y = canvas.figure.axes[1].transAxes.transform((0.5, 0.5))
    for name in "button_press_event", "button_release_event":
        canvas.callbacks.process(name, MouseEvent(name, canvas, x, y, button=1))


def close(canvas):
    canvas.callbacks.process("close_event", CloseEvent("close_event", canvas))


def test_stop_returns_the_work_so_far_and_spares_the_next_run(events):
    events += [wait] * 3 + [press_stop]
    net, tr = run(epochs=1000)
    assert tr.stop == "User stop."
    assert 0 < tr.num_epochs < 5

    window = ProgressWindow._open
    whole, whole_tr = run(epochs=tr.num_epochs)
    assert whole_tr.stop == "Maximum epoch reached."
    assert_array_equal(getwb(net), getwb(whole))
    assert ProgressWindow._open is window
    assert_array_equal(window._ax.lines[0].get_ydata(), whole_tr.perf)
    assert plt.get_fignums() == []


def test_closing_the_window_lets_the_run_go_on(events):
    events += [wait, close]
    assert run()[1].num_epochs == 5
    assert not events
    assert ProgressWindow._open is None


def test_a_window_closed_between_runs_opens_again(events):
    run()
    first = ProgressWindow._open
    events.append(close)
    run()
    assert ProgressWindow._open not in (None, first)


def test_drawing_is_not_training_time(events, monkeypatch):
    hours = []  # That the clock has been put forward by.
    for module in "run", "watch":
        monkeypatch.setattr(
            f"nntoolbox.training.{module}.perf_counter",
            lambda: time.perf_counter() + 3600 * len(hours),
        )
    events += [wait, hours.append]
    assert run(time=1800)[1].stop == "Maximum epoch reached."
    assert not events


def test_a_short_run_shows_nothing(events, monkeypatch):
    monkeypatch.setattr(watch, "PATIENCE", 1800)
    run()
    assert ProgressWindow._open is None


def test_nothing_shows_unasked_or_from_a_thread(events):
    run(showWindow=False)
    run(show=np.nan)
    _ = train(newff([[-1, 1]], [2, 1]), P, P / 2)
    with ThreadPoolExecutor() as pool:
        pool.submit(run).result()
    assert ProgressWindow._open is None


def test_a_backend_for_files_opens_no_window(events, monkeypatch):
    monkeypatch.setattr(FigureCanvasAgg, "required_interactive_framework", None)
    assert run()[1].num_epochs == 5
    assert ProgressWindow._open is None


START = """
from nntoolbox import *
from nntoolbox.training import watch
watch.PATIENCE, settings.compiled = 0, False
net = fitnet(2, "traingd")
net.divideFcn, net.trainParam.epochs, net.trainParam.min_grad = "", 5, 0
P, T = rand(1, 20), rand(1, 20)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
def test_without_a_display_nothing_is_imported():
    script = START + "net = train(net, P, T); import sys; print(*sys.modules)"
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    modules = subprocess.check_output([sys.executable, "-c", script], env=bare, text=True).split()
    assert "nntoolbox.plots.live" in modules
    assert not {"matplotlib", "IPython", "tkinter"} & set(modules)


INTERRUPT = """
import signal

@trainer("trainstopped")
def interrupted(objective, x, param):
    for epoch in range(100):
        if epoch == 3:
            for _ in range(presses):
                signal.raise_signal(signal.SIGINT)
        yield Step(x, 1 / (1 + epoch))

net.trainFcn, presses, watch.LISTEN = "trainstopped", 1, 0
handler = signal.getsignal(signal.SIGINT)
[_, tr] = train(net, P, T)
assert (tr.stop, tr.num_epochs) == ("User stop.", 4)
try:
    presses = 2
    _ = train(net, P, T)
except KeyboardInterrupt as stop:
    assert signal.getsignal(signal.SIGINT) is handler
    print(stop.tr.num_epochs)
"""


def test_a_notebook_shows_one_picture_for_a_cell_and_stops_on_an_interrupt():
    sources = START, "for _ in range(2): net = train(net, P, T)", INTERRUPT
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    _, loop, interrupted = NotebookClient(notebook, timeout=120).execute().cells

    [picture] = [output.data for output in loop.outputs if "data" in output]
    assert picture["image/png"].startswith("iVBOR")
    assert picture["text/plain"].endswith("Maximum epoch reached.")
    assert "data" in interrupted.outputs[0]
    assert interrupted.outputs[-1].text == "2\n"
