import re
from io import BytesIO

import docx
from docx.shared import Cm, Pt

from epidesk.writers.papers import Paper, Paragraph
from epidesk.writers.papers.graphics import to_png

_STYLES = {"section": "Heading 1", "item": "Heading 2"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def render(paper: Paper) -> bytes:
    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = Cm(2.5)
    document.styles["Normal"].paragraph_format.space_after = Pt(4)
    title = _NOT_XML.sub(" ", paper.title)
    about = document.core_properties
    about.title, about.author, about.comments = title, "EpiDesk", ""
    document.add_paragraph(title, "Title")
    for block in paper.blocks:
        if isinstance(block, Paragraph):
            text = _NOT_XML.sub(" ", " ".join(filter(None, (block.text, block.link))))
            run = document.add_paragraph(style=_STYLES.get(block.style)).add_run(text)
            run.font.size = Pt(9) if block.style == "small" else None
        else:
            document.add_picture(to_png(block), width=Cm(16))
    file = BytesIO()
    document.save(file)
    return file.getvalue()
