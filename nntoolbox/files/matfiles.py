"""`load` and `save`."""

import json
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nntoolbox.datasets.catalogue import data_set
from nntoolbox.files.layout import Layout
from nntoolbox.files.mat_values import FOREIGN, Decoder, Encoder, Types
from nntoolbox.files.mat_variables import (
    has_mat_header,
    read_variables,
    sign,
    stored_variables,
    write_stored,
)
from nntoolbox.files.paths import find_file, replacing, target_file
from nntoolbox.files.tables import load_text, write_rows
from nntoolbox.language.arrays import as_matrix
from nntoolbox.language.messages import warn
from nntoolbox.language.pairs import split_pairs
from nntoolbox.language.structs import struct

FORMAT = "nntoolbox_format"  # The variable in which a file of ours describes itself.
VERSION = 1
# We write one kind of .mat file, so the options that choose among MATLAB's change nothing.
SAVE_OPTIONS = (
    *("-append", "-ascii", "-double", "-tabs"),
    *("-mat", "-v4", "-v6", "-v7", "-v7.3", "-nocompression"),
)


def load(filename: Any, /, *names: Any, **options: Any) -> Any:
    """Read the variables of a .mat file, or the numbers of a text file.

    Networks that MATLAB saved come back as working networks. A variable that cannot be read is
    named in a warning and left out. That is an error if it was asked for, or if nothing is left.

    Parameters
    ----------
    filename : str or Path
        The file. Without an extension, ``.mat`` is tried first. If there is no such file, it may
        be a data set, such as ``'iris_dataset'`` or ``'fisheriris'``.
    *names : str
        The variables to read, in which ``*`` stands for any letters. By default, all of them.
        ``'-ascii'`` or ``'-mat'`` says what kind of file it is, whatever its extension.
    **options
        For a text file: `delimiter`, `headerlines` and `encoding`, as for `dlmread`.

    Returns
    -------
    struct or numpy.ndarray
        A field for each variable, or the matrix that a text file holds.

    Examples
    --------
    >>> save("work.mat", net=newp([[-2, 2], [-2, 2]], 1), p=np.eye(2))
    >>> work = load("work.mat")
    >>> sim(work.net, work.p)
    array([[1., 1.]])
    """
    return read_file(filename, names, options, keep_classes=False)


def read_file(
    filename: Any, names: Sequence[Any], options: dict[str, Any], keep_classes: bool
) -> Any:
    """`load`. A script needs integers, singles and tables to keep their classes."""
    kinds = {name.lower() for name in names if isinstance(name, str)} & {"-ascii", "-mat"}
    patterns = [name for name in names if str(name).lower() not in kinds]
    try:
        path = find_file(filename, ".mat")
    except FileNotFoundError:
        if (data := data_set(filename)) is None:
            raise
        return _chosen(data, patterns, filename)
    is_mat = "-mat" in kinds or path.suffix.lower() == ".mat" or has_mat_header(path)
    if unknown := options.keys() - set(Layout._fields):
        raise TypeError(f"load has no option {unknown.pop()}. It has: {', '.join(Layout._fields)}.")
    if "-ascii" in kinds or not is_mat:
        return load_text(path, Layout.read(**split_pairs(patterns, Layout._fields)[1], **options))
    for name in patterns:
        if not isinstance(name, str):
            raise TypeError(f"Name the variables by strings, not {name!r}: load(file, 'p', 't').")

    variables, problems = _read(path, patterns or ["*"], keep_classes)
    missing = [p for p in patterns if not any(fnmatchcase(name, p) for name in variables)]
    if problems and (missing or not vars(variables)):
        raise ValueError(f"In {path}, " + "\n".join(problems))
    for problem in problems:
        warn(f"In {path}, {problem}")
    for name in missing:
        warn(f"{path} has no variable {name!r}.")
    return variables


def _chosen(data: dict[str, Any], patterns: list[Any], filename: Any) -> struct:
    """The variables of a data set that these `patterns` name, or all of them."""
    chosen: dict[str, Any] = {}
    for pattern in patterns or ["*"]:
        found = {name: value for name, value in data.items() if fnmatchcase(name, str(pattern))}
        if not found:
            warn(f"{filename} has no variable {pattern!r}. It has {' and '.join(data)}.")
        chosen |= found
    return struct(chosen)


def _read(path: Path, patterns: list[str], keep_classes: bool) -> tuple[struct, list[str]]:
    def wanted(name: str) -> bool:
        return name == FORMAT or (name[:2] != "__" and any(fnmatchcase(name, p) for p in patterns))

    raw = read_variables(path, wanted)
    decoder = Decoder(_types(path, raw.pop(FORMAT)) if FORMAT in raw else None, keep_classes)
    return decoder.fields(raw), decoder.problems


def _types(path: Path, raw: Any) -> Types:
    try:
        description = Decoder(None).fields({FORMAT: raw})[FORMAT]
        if (version := description.version) <= VERSION:
            return dict(json.loads(description.types))
    except (AttributeError, TypeError, ValueError):
        raise ValueError(f"{path} is damaged: its variable {FORMAT} cannot be read.") from None
    raise ValueError(
        f"{path} is in format {version:g}, but this version of nntoolbox reads only up to format "
        f"{VERSION}. Install a newer one from where you got this one."
    )


def save(filename: Any, /, *options: str, **variables: Any) -> None:
    """Write variables to a .mat file, which `load` reads back exactly, and scipy and Octave open.

    If anything goes wrong, an earlier file of that name is left as it was.

    Parameters
    ----------
    filename : str or Path
        The file. ``.mat`` is added to a name with no extension.
    *options : str
        ``'-append'`` keeps what the file already holds. ``'-ascii'`` writes matrices as text,
        with 8 digits or, given ``'-double'``, 17; ``'-tabs'`` puts tabs between the numbers.
    **variables
        Networks, training records, arrays, numbers, text, cells, structs, lists and dicts.

    Examples
    --------
    >>> save("results", perf=np.array([0.5, 0.25]), note="first run")
    >>> load("results").perf
    array([0.5 , 0.25])
    """
    if not variables and all(str(option).lower() in SAVE_OPTIONS for option in options):
        raise TypeError("save cannot see your variables. Name them: save('work.mat', net=net).")
    write_file(filename, options, variables)


def write_file(filename: Any, options: Sequence[str], variables: dict[str, Any]) -> None:
    """`save`. A script may have no variables yet."""
    for option in options:
        if not (isinstance(option, str) and option.lower() in SAVE_OPTIONS):
            raise TypeError(
                "save takes each variable with its name: save('work.mat', net=net, tr=tr). "
                f"Its only other arguments are {', '.join(SAVE_OPTIONS)}."
            )
    chosen = {option.lower() for option in options}
    if "-ascii" in chosen:
        matrices = [as_matrix(value, name) for name, value in variables.items()]
        number = " %24.16e" if "-double" in chosen else " %15.7e"
        between = "\t" if "-tabs" in chosen else ""
        write_rows(target_file(filename), matrices, number, between, "-append" in chosen)
        return

    path = target_file(filename, ".mat")
    kept, types = _earlier(path, variables) if "-append" in chosen and path.exists() else ({}, {})
    _write(path, variables, kept, types)


def _earlier(path: Path, replaced: dict[str, Any]) -> tuple[dict[str, bytes], Types]:
    """The bytes of the variables that stay in a file, and their types."""
    stored = stored_variables(path)
    if stored.pop(FORMAT, None):
        types = _types(path, read_variables(path, FORMAT.__eq__, [FORMAT])[FORMAT])
    else:
        types = {name: [FOREIGN] for name in stored if name}
    return (
        {name: data for name, data in stored.items() if name not in replaced},
        {place: kind for place, kind in types.items() if re.split(r"\W", place)[0] not in replaced},
    )


def _write(path: Path, variables: dict[str, Any], kept: dict[str, bytes], types: Types) -> None:
    from scipy.io import savemat

    if FORMAT in variables:
        raise ValueError(f"The name {FORMAT} is taken by the file itself. Choose another.")
    encoder = Encoder()
    try:
        encoded = encoder.fields(variables)
    except RecursionError:
        raise ValueError("A value that contains itself cannot be saved.") from None
    description = {"version": float(VERSION), "types": json.dumps(types | encoder.types)}
    objects = {"": kept.pop("")} if "" in kept else {}
    with replacing(path) as file:
        savemat(file, {FORMAT: description}, long_field_names=True, do_compression=True)
        write_stored(file, kept)
        savemat(file, encoded, long_field_names=True, do_compression=True)
        write_stored(file, objects)
        sign(file)
