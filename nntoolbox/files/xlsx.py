"""The parts of an .xlsx workbook, as the XML that they are (ECMA-376, part 1).

Libraries that load a whole workbook and save it again round its numbers, flatten its text and drop
what they do not know. Here a part that is not edited keeps its bytes.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from nntoolbox.files.grids import read_area

Element = Any  # lxml's, which is imported only when a workbook is opened.

SCHEMAS = "http://schemas.openxmlformats.org"
MAIN, LINKS = f"{SCHEMAS}/spreadsheetml/2006/main", f"{SCHEMAS}/officeDocument/2006/relationships"
CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
TYPES = "[Content_Types].xml"
RELATIONS = f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{{}}</Relationships>'
BLANK = {
    TYPES: f'<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{CONTENT}.sheet.main+xml"/></Types>',
    "_rels/.rels": RELATIONS.format(
        f'<Relationship Id="rId1" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    ),
    "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets/></workbook>',
    "xl/_rels/workbook.xml.rels": RELATIONS.format(""),
}
FORMULA = re.compile(rb"<(?:\w+:)?f[ />]")


def child(parent: Element, name: str, /, **attributes: str) -> Element:
    """Add an element, in the namespace of its `parent`."""
    element = parent.makeelement(parent.tag[: parent.tag.index("}") + 1] + name, attributes)
    parent.append(element)
    return element


def numbered(parent: Element) -> dict[int, Element]:
    """The rows of a sheet's data or the cells of a row, from 0. Either may leave its place out."""
    found, place = {}, -1
    for element in parent.iterchildren("{*}row", "{*}c"):
        if not (given := element.get("r")):
            place += 1
        else:
            place = int(given) - 1 if given.isdecimal() else read_area(given)[1].start
        found[place] = element
    return found


class Package:
    """The workbook at `path`, or an empty one."""

    def __init__(self, path: Path | None = None) -> None:
        self._parts = {name: text.encode() for name, text in BLANK.items()}
        if path:
            with zipfile.ZipFile(path) as archive:
                self._parts = {name: archive.read(name) for name in archive.namelist()}
        self._edited: dict[str, Element] = {}
        books = {part[-4:]: part for part in self.linked("", "officeDocument").values()}
        self._book = books[".xml"]  # A KeyError for .ods and .xlsb, which are zip files too.

    def parsed(self, part: str) -> Element:
        """A part's XML, to be read."""
        from lxml import etree

        return self._edited[part] if part in self._edited else etree.fromstring(self._parts[part])

    def edited(self, part: str) -> Element:
        """A part's XML, whose changes `write` will keep."""
        return self._edited.setdefault(part, self.parsed(part))

    def linked(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one `kind` that `part` refers to, by the references' ids."""
        folder = "/" + posixpath.dirname(part)
        links = self.parsed(_links_of(part)) if _links_of(part) in self._parts else ()
        return {
            link.get("Id"): posixpath.normpath(posixpath.join(folder, link.get("Target")))[1:]
            for link in links
            if link.get("Type", "").endswith(f"/{kind}")
        }

    def sheets(self) -> dict[str, str | None]:
        """The part of each worksheet by its name, in order. A chart sheet has None."""
        parts = self.linked(self._book, "worksheet")
        return {
            sheet.get("name"): parts.get(sheet.xpath("string(@*[local-name()='id'])"))
            for sheet in self.parsed(self._book).iterfind("{*}sheets/{*}sheet")
        }

    def add_sheet(self, name: str) -> str:
        """Put an empty worksheet after the others, and give its part."""
        sheets, links = (
            self.edited(self._book).find("{*}sheets"),
            self.edited(_links_of(self._book)),
        )
        taken = re.findall(r"\d+", " ".join([*self._parts, *links.xpath("*/@Id")]))
        number = 1 + max(map(int, [0, *taken, *sheets.xpath("*/@sheetId")]))
        target, key = f"worksheets/sheet{number}.xml", f"rId{number}"
        part = posixpath.join(posixpath.dirname(self._book), target)
        if sheets.tag != f"{{{MAIN}}}sheets":
            raise ValueError(
                "A sheet cannot be added to a 'strict' workbook. Save it as plain .xlsx."
            )
        child(sheets, "sheet", name=name, sheetId=str(number)).set(f"{{{LINKS}}}id", key)
        child(links, "Relationship", Id=key, Type=f"{LINKS}/worksheet", Target=target)
        kind = f"{CONTENT}.worksheet+xml"
        child(self.edited(TYPES), "Override", PartName=f"/{part}", ContentType=kind)
        self._parts[part] = f'<worksheet xmlns="{MAIN}"><sheetData/></worksheet>'.encode()
        return part

    def has_formulas(self, part: str) -> bool:
        """Whether any cell of a worksheet is computed."""
        return bool(FORMULA.search(self._parts[part]))

    def uncomputed(self, part: str) -> Iterator[tuple[int, int]]:
        """The cells whose formulas have no stored result, as programs other than Excel leave."""
        if self.has_formulas(part):
            for i, row in numbered(self.parsed(part).find("{*}sheetData")).items():
                for j, place in numbered(row).items():
                    stored = place.findtext("{*}v") or place.get("t") == "str"
                    if not stored and place.find("{*}f") is not None:
                        yield i, j

    def write(self, file: BinaryIO) -> None:
        """Write the whole workbook."""
        from lxml import etree

        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, data in self._parts.items():
                if name in self._edited:
                    data = etree.tostring(self._edited[name], encoding="UTF-8", standalone=True)
                archive.writestr(name, data)


def _links_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
