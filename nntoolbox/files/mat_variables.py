"""Get the variables out of a .mat file: in the form that scipy gives them, or as their bytes."""

import os
import re
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

TEXT_BYTES, HEADER_BYTES = 116, 128
BYTE_ORDERS: dict[bytes, Any] = {b"IM": "little", b"MI": "big"}
MATRIX, COMPRESSED = 14, 15  # The tags that a variable can start with.
OPAQUE = 17  # The class of an object that classdef defines.
LEVEL_5 = (0x100).to_bytes(2, sys.byteorder) + (0x4D49).to_bytes(2, sys.byteorder)
OTHER_KINDS = {
    b"PK": "an .xlsx workbook or a zip archive. Read a workbook with xlsread",
    b"\xd0\xcf": "an .xls workbook. Read it with xlsread",
    b"# Created by Octave": "in Octave's text format. Save it there with: save -v7 name.mat",
    b"version https://git-lfs": "a Git LFS pointer. Fetch the real file with: git lfs pull",
    b"MATLAB": "cut short within its header. Copy or download it again",
}

Reader = Callable[[Path, list[str] | None], dict[str, Any]]


def has_mat_header(path: Path) -> bool:
    """Whether a file starts as the .mat files of MATLAB 5 and later do."""
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
    return header.startswith(b"MATLAB") and header[126:] in BYTE_ORDERS


def sign(file: BinaryIO) -> None:
    """Put the length of a finished file in its header, so that any loss from its end shows."""
    text = f"MATLAB 5.0 MAT-file, written by nntoolbox, {file.seek(0, os.SEEK_END)} bytes"
    file.seek(0)
    file.write(text.encode().ljust(TEXT_BYTES))


def read_variables(
    path: Path, wanted: Callable[[str], bool], only: list[str] | None = None
) -> dict[str, Any]:
    """The `wanted` variables of a file. One that cannot be read is given as the exception.

    If they are `only` a known few, the others are not even decoded.
    """
    read, list_names = _libraries_for(path)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # What they skip, we report by name.
        try:
            return {name: value for name, value in read(path, only).items() if wanted(name)}
        except Exception:  # The readers raise errors of every type for bytes they do not expect.
            try:
                names = list_names(path)
            except Exception as error:
                raise ValueError(f"{path} is damaged or cut short ({error}).") from None
        variables: dict[str, Any] = {}
        for name in filter(wanted, names):
            try:
                variables[name] = read(path, [name])[name]
            except Exception as error:
                variables[name] = ValueError(f"it is damaged or cut short ({error}).")
        return variables


def _libraries_for(path: Path) -> tuple[Reader, Callable[[Path], list[str]]]:
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
    if not header:
        raise ValueError(f"{path} is empty. Copy or download it again.")
    if header[:4].count(0) > 1:  # Version 4 has no header, and starts with a small number.
        return _read_by_scipy, _names_by_scipy
    if header[126:] not in BYTE_ORDERS:
        for start, kind in OTHER_KINDS.items():
            if header.startswith(start):
                raise ValueError(f"{path} is {kind}.")
        raise ValueError(
            f"{path} is not a .mat file. If it is a table in text, use load(name, '-ascii')."
        )
    order = BYTE_ORDERS[header[126:]]
    is_hdf5 = int.from_bytes(header[124:126], order) == 0x200
    if not is_hdf5:
        _require_whole(path, header)
    # scipy cannot read version 7.3, nor the objects in the part that this offset points to.
    if is_hdf5 or header[TEXT_BYTES:124].strip(b"\0 "):
        return _read_by_matio, _names_by_matio
    return _read_by_scipy, _names_by_scipy


def _spans(file: BinaryIO, order: Any) -> Iterator[range]:
    """The bytes that each variable of a level 5 file takes, by what its tag says."""
    position, size = HEADER_BYTES, file.seek(0, os.SEEK_END)
    while position < size:
        file.seek(position)
        tag = file.read(8)
        if len(tag) == 8 and int.from_bytes(tag[:4], order) not in (MATRIX, COMPRESSED):
            raise ValueError(f"{file.name} is damaged at byte {position}. Copy it again.")
        yield (span := range(position, position + 8 + int.from_bytes(tag[4:], order)))
        position = span.stop


def stored_variables(path: Path) -> dict[str, bytes]:
    """The bytes of each variable in a file that can be added to. Objects keep theirs under ''."""
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
        _libraries_for(path)  # Refuses a damaged file.
        if header[124:] != LEVEL_5 or not header.startswith(b"MATLAB"):
            raise ValueError(
                f"{path} is a .mat file of version 4 or 7.3, or in another byte order, and adding "
                "to it would change what it holds. Save to another name."
            )
        stored = {}
        for span in _spans(file, sys.byteorder):
            file.seek(span.start)
            data = file.read(len(span))
            stored[_name_of(data)] = data
    return stored


def _name_of(variable: bytes) -> str:
    """A variable starts with its flags, its size unless it is an object, and its name."""

    def word(place: int) -> int:
        return int.from_bytes(variable[place : place + 4], sys.byteorder)

    if word(0) == COMPRESSED:
        variable = zlib.decompressobj().decompress(variable[8:], 1024)
    place = 24 if word(16) % 256 == OPAQUE else 32 + -(-word(28) // 8) * 8
    short = word(place) >> 16  # Up to four bytes are packed into the tag.
    start, length = (place + 4, short) if short else (place + 8, word(place + 4))
    return variable[start : start + length].decode("latin-1")


def write_stored(file: BinaryIO, stored: dict[str, bytes]) -> None:
    """Add variables, as `stored_variables` gives them, to a file that scipy has written."""
    for name, data in stored.items():
        start = file.seek(0, os.SEEK_END)
        file.write(data)
        if not name:  # The header says where the objects are.
            file.seek(TEXT_BYTES)
            file.write(start.to_bytes(8, sys.byteorder))


def _require_whole(path: Path, header: bytes) -> None:
    """Follow the lengths of the variables, which must end where the file does."""
    size = os.path.getsize(path)
    with path.open("rb") as file:
        position = max((span.stop for span in _spans(file, BYTE_ORDERS[header[126:]])), default=0)
    if signed := re.search(rb"nntoolbox, (\d+) bytes", header):
        position = max(position, int(signed[1]))
    if position > size:
        raise ValueError(
            f"{path} is cut short: it has {size} bytes, but needs at least {position}. "
            "Copy or download it again."
        )


def _read_by_scipy(path: Path, names: list[str] | None) -> dict[str, Any]:
    from scipy.io import loadmat

    # Only mat_dtype tells a logical from a number, but it drops imaginary parts.
    warnings.simplefilter("error", np.exceptions.ComplexWarning)
    try:
        return loadmat(str(path), appendmat=False, variable_names=names, mat_dtype=True)
    except np.exceptions.ComplexWarning:
        if names is None:
            raise  # So that the other variables are read apart, and keep their logicals.
        return loadmat(str(path), appendmat=False, variable_names=names)


def _names_by_scipy(path: Path) -> list[str]:
    from scipy.io import whosmat

    return [name for name, _, _ in whosmat(str(path), appendmat=False)]


def _read_by_matio(path: Path, names: list[str] | None) -> dict[str, Any]:
    from matio import load_from_mat

    return load_from_mat(path, variable_names=names)


def _names_by_matio(path: Path) -> list[str]:
    from matio import whosmat

    return list(whosmat(path))
