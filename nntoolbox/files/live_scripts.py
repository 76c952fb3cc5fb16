"""Read a live script (.mlx), which is a zip of WordprocessingML paragraphs, as plain MATLAB."""

import zipfile
from pathlib import Path
from typing import Any

DOCUMENT = "matlab/document.xml"
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
LARGEST_DOCUMENT = 16 << 20
TITLES = ("title", "heading", "heading2", "heading3")


def read_live_script(path: Path, *, with_text: bool) -> str:
    """The code, whose lines are then numbered as in the Live Editor, or else `with_text` too.

    Text becomes the comments that follow a ``%%``, as in a script that is written for ``publish``.
    """
    from lxml import etree

    try:
        with zipfile.ZipFile(path) as archive:
            if archive.getinfo(DOCUMENT).file_size > LARGEST_DOCUMENT:
                raise ValueError(f"Its text is over {LARGEST_DOCUMENT >> 20} MiB.")
            root = etree.fromstring(archive.read(DOCUMENT), etree.XMLParser(resolve_entities=False))
    except (zipfile.BadZipFile, KeyError, etree.XMLSyntaxError):
        raise ValueError("This is not a live script. If it is plain code, name it .m.") from None
    lines: list[str] = []
    in_text = False
    for paragraph in root.iter(f"{W}p"):
        style = next((each.get(f"{W}val") for each in paragraph.iter(f"{W}pStyle")), "")
        if style == "code":
            if in_text:
                lines.append("")
            lines += _plain(paragraph).splitlines()
            in_text = False
        elif with_text and (words := _markdown(paragraph).splitlines()):
            if style in TITLES:
                lines.append(f"%% {' '.join(words)}")
            else:
                if style == "ListParagraph":
                    words[0] = f"- {words[0]}"
                lines += ["%" if in_text else "%%", *(f"% {line}" for line in words)]
            in_text = True
    return "\n".join(lines) + "\n"


def _plain(element: Any) -> str:
    return "".join(each.text or "" for each in element.iter(f"{W}t"))


def _markdown(paragraph: Any) -> str:
    parts = []
    for part in paragraph:
        text = _plain(part)
        if part.get(f"{W}element") == "equation":
            formula = " ".join(text.split()).removeprefix(r"\[").removesuffix(r"\]")
            text = f"${formula.strip()}$"
        parts.append(text)
    return "".join(parts).strip()
