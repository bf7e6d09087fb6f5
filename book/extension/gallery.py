"""Give the welcome page its pictures, which are the chapters' own figures."""

from pathlib import Path

from docutils import nodes
from PIL import Image

from book.extension.outline import Page, sections

SIZE = 480, 480  # twice that of a card


def add_pictures(page: Page) -> None:
    """Turn the lists of chapters into cards, each with its figure tagged thumbnail."""
    app = page.app
    for section in sections(app) if page.name == app.config.root_doc else []:
        for cell in section.find(nodes.container):
            if "tag_thumbnail" in cell["classes"]:
                figure, name = cell.next_node(nodes.image), Path(section.page).name
                picture = Image.open(Path(app.srcdir, figure["uri"]))
                picture.thumbnail(SIZE)
                picture.save(Path(app.outdir, page.name).with_name(f"{name}.png"))
                card = page.html.select_one(f".chapters a[href$='{name}.html']")
                card.insert(
                    0, page.html.new_tag("img", src=f"{name}.png", alt=figure["alt"])
                )
