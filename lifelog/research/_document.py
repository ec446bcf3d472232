"""A text, or some photos and videos, that a person corrects piece by piece; and the forms in which it is saved."""

import csv
import io
import re
from importlib.metadata import version
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pydantic import BaseModel, Field

from lifelog.models._config import Languages
from lifelog.text._spreadsheet import as_cell

VERSION = 1
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Work(BaseModel):
    seconds: float = Field(default=0, ge=0, le=1e9)
    keystrokes: int = Field(default=0, ge=0, le=10**9)
    mouse_actions: int = Field(default=0, ge=0, le=10**9)


class Piece(BaseModel):
    source: str  # A sentence, or a file's name.
    line: int = 0
    file: str | None = None  # Beside the document.
    first: str | None = None  # What the model wrote before anything was typed.
    typed: str = ""
    final: str | None = None
    work: Work = Field(default_factory=Work)


class Document(BaseModel):
    version: int = VERSION
    id: str
    name: str
    model: str
    languages: Languages | None
    learns: bool = True
    lines: int = 0
    pieces: list[Piece]

    def as_text(self) -> bytes:
        """Line for line. A sentence that has not been confirmed stays in its own language."""
        if not self.languages:
            return "".join(f"{own.source}\t{own.final}\n" for own in self.pieces if own.final is not None).encode()
        lines = {
            number: " ".join(piece.source if piece.final is None else piece.final for piece in pieces)
            for number, pieces in groupby(self.pieces, lambda piece: piece.line)
        }
        return "".join(f"{lines.get(number, '')}\n" for number in range(1, self.lines + 1)).encode()

    def as_tmx(self) -> bytes:
        """TMX 1.4, of the confirmed sentences."""
        assert self.languages
        codes = [code.replace("_", "-") for code in (self.languages.source, self.languages.target)]
        root = Element("tmx", version="1.4")
        header = {"creationtool": "Lifelog", "creationtoolversion": version("lifelog"), "o-tmf": "Lifelog"}
        SubElement(root, "header", header, segtype="sentence", adminlang="en", srclang=codes[0], datatype="plaintext")
        body = SubElement(root, "body")
        for piece in self.pieces:
            if piece.final is not None:
                unit = SubElement(body, "tu")
                for code, text in zip(codes, (piece.source, piece.final), strict=True):
                    SubElement(SubElement(unit, "tuv", {"xml:lang": code}), "seg").text = _NOT_IN_XML.sub("", text)
        indent(root)
        return tostring(root, "utf-8", xml_declaration=True)

    def as_log(self) -> bytes:
        """A row for each piece that has been shown."""
        table = io.StringIO()
        writer = csv.writer(table)
        writer.writerow(["piece", "source", "first", "final", "characters", "seconds", "keystrokes", "mouse_actions"])
        for number, piece in enumerate(self.pieces, 1):
            if piece.first is not None:
                texts, work = map(as_cell, (piece.source, piece.first, piece.final or "")), piece.work
                counts = len(piece.final or ""), f"{work.seconds:.1f}", work.keystrokes, work.mouse_actions
                writer.writerow([number, *texts, *counts])
        return table.getvalue().encode("utf-8-sig")
