import subprocess
import sys

import pytest

from nntoolbox.cli import main


@pytest.fixture
def lab(tmp_path):
    path = tmp_path / "lab.m"
    path.write_text("x = 2;\ndisp(x*3)\n")
    return path


def test_port_writes_beside_the_script_and_never_overwrites_unasked(lab, capsys):
    output = lab.with_suffix(".py")
    assert main(["port", str(lab)]) == 0
    assert "disp(x * 3)" in output.read_text()

    output.write_text("mine")
    assert main(["port", str(lab)]) == 1
    assert (output.read_text(), "--force" in capsys.readouterr().err) == ("mine", True)
    assert main(["port", str(lab), "--force"]) == 0
    assert main(["port", str(lab), "-o", str(lab), "--force"]) == 1
    assert lab.read_text().startswith("x = 2;")


def test_port_writes_what_it_can_and_lists_the_rest(lab, capsys):
    lab.write_text("x = 1;\nopen_system(x);")
    assert main(["port", str(lab)]) == 1
    assert capsys.readouterr().err.startswith(f"{lab}:2: open_system")
    assert "x = 1\n    raise NotImplementedError(" in lab.with_suffix(".py").read_text()


def test_run_as_a_process_neither_waits_at_pause_nor_shows_a_traceback(lab):
    lab.write_text("disp(6)\npause\npause(60)\nx = [1 2];\nx(3)\n")
    command = [sys.executable, "-m", "nntoolbox", "run", str(lab)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=50)
    assert (done.returncode, done.stdout) == (1, "     6\n")
    assert done.stderr == f"{lab}:5: Index 3 is past the end of the array, which is 1x2.\n"


def test_figures_are_saved_even_if_the_script_then_fails(lab, tmp_path):
    lab.write_text("close all; plot(1:3); figure(5); plot(1:2); error('late')")
    assert main(["run", str(lab), "--figures", str(tmp_path / "out")]) == 1
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["lab_1.png", "lab_5.png"]


def test_release_picks_the_era(lab, capsys):
    lab.write_text("fprintf('%.4f', rand)")
    main(["run", str(lab)])
    main(["run", str(lab), "--release", "v4"])
    assert capsys.readouterr().out == "0.81470.9501"  # MATLAB's well-known first numbers.


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig", "utf-16"])
def test_the_encoding_is_detected(lab, capsys, encoding):
    text = "% 建立神经网络并且训练，然后比较预测的结果\r\ndisp('网络的预测误差')\r\n"
    lab.write_bytes(text.encode(encoding))
    assert main(["run", str(lab)]) == 0
    assert capsys.readouterr().out == "网络的预测误差\n"


def test_the_encoding_can_be_named(lab, capsys):
    lab.write_bytes("disp('ł')".encode("cp1250"))
    assert main(["run", str(lab), "--encoding", "cp1250"]) == 0
    assert main(["run", str(lab), "--encoding", "utf-8"]) == 1
    output = capsys.readouterr()
    assert (output.out, "--encoding" in output.err) == ("ł\n", True)


def test_a_missing_script_is_named(tmp_path, capsys):
    assert main(["run", str(tmp_path / "none.m")]) == 1
    assert "none.m" in capsys.readouterr().err
