"""Turn the bytes of a file into text. Every reader of text comes through here."""

from pathlib import Path
from typing import Any, NamedTuple

from nntoolbox.language.messages import warn

# What MATLAB, Excel and Notepad write. Among all that chardet knows, i+Lag-1 can pass for UTF-7.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
CODE_PAGES = ("cp874", "cp932", "gb18030", "cp949", "big5", *(f"cp{n}" for n in range(1250, 1259)))
WEAK = 0.25  # In 274 public scripts, no wrong guess had a confidence above 0.05.
DOS_END = b"\x1a"
HOW = "as in encoding='cp1252', or 'Encoding', 'cp1252' in a script, or --encoding cp1252"


class Decoded(NamedTuple):
    """The text of a file, with one kind of line end, and what to say if its letters are used."""

    text: str
    encoding: str
    doubt: str

    def trusted(self) -> str:
        """The text, for a caller that passes its letters on."""
        if self.doubt:
            warn(self.doubt)
        return self.text


def decode(path: Path, encoding: Any = None) -> Decoded:
    """Read the file at `path`. Without an `encoding`, chardet names it."""
    data, doubt = path.read_bytes(), ""
    if not encoding:
        import chardet

        data = data.removesuffix(DOS_END)
        guess = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=UNICODE + CODE_PAGES,
            no_match_encoding=None,
            compat_names=False,
        )
        if not (encoding := guess["encoding"]):
            raise ValueError(
                f"{path} is not a text file. Read a workbook with xlsread, and a .mat file with "
                f"load. If it is text, name its encoding, {HOW}."
            )
        if guess["confidence"] < WEAK and encoding not in UNICODE:
            doubt = (
                f"{path} was read as {encoding}, which is a guess from few letters. "
                f"If they come out wrong, name the encoding, {HOW}."
            )
    try:
        text = data.decode(encoding).removeprefix("\ufeff").removesuffix(DOS_END.decode())
    except (UnicodeError, LookupError, TypeError):
        raise ValueError(f"{path} is not {encoding} text. Name its encoding, {HOW}.") from None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, encoding, doubt)
