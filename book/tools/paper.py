"""Join the built pages into one document that works on paper."""

import json
import re
from html import escape
from pathlib import Path
from urllib.parse import urlsplit

import yaml
from bs4 import BeautifulSoup, Tag

ROOT = Path(__file__).parents[2]
STYLES = Path(__file__).resolve().with_name("print.css")
MOST_FRAMES = 9  # of a stepper


def whole_book(site: Path) -> str:
    """Return the book as one HTML page, with its contents and its solutions."""
    config, toc = (
        yaml.safe_load((ROOT / name).read_text("utf-8"))
        for name in ("_config.yml", "_toc.yml")
    )
    parts = {"": [toc["root"]]} | {
        part["caption"]: [
            page["file"]
            for entry in part["chapters"]
            for page in [entry, *entry.get("sections", [])]
        ]
        for part in toc["parts"]
    }
    articles = {
        part: [read_page(site / f"{name}.html") for name in names]
        for part, names in parts.items()
    }
    answers = "".join(take_solutions(a) for part in articles.values() for a in part)
    *_, last = articles.values()
    last.insert(
        0, parse(f'<article id="solutions"><h1>Solutions</h1>{answers}').article
    )
    contents, body = "", ""
    for part, pages in articles.items():
        contents += f"<h2>{escape(part)}</h2>" + "".join(map(entries, pages))
        body += "".join(map(with_running_head, pages))
    static, title = (site / "_static").as_uri(), escape(config["title"])
    return f"""<!doctype html><html lang="en" data-theme="light"><meta charset="utf-8">
<title>{title}</title>
<link rel="stylesheet" href="{static}/pygments.css">
<link rel="stylesheet" href="{static}/blocks.css">
<link rel="stylesheet" href="{STYLES.as_uri()}">
<script>MathJax = {{options: {{processHtmlClass: "math"}}}}</script>
<script src="{static}/mathjax/tex-chtml.js"></script>
<body class="mathjax_ignore">
<header><p class="title">{title}</p><p class="subtitle">A textbook that runs</p>
<img src="{static}/cover.png" alt="Six data sets, each clustered by another method">
<p>{escape(config["author"])} · {config["copyright"]}</p></header>
<nav><h1>Contents</h1>{contents}</nav>{body}"""


def parse(html: str) -> BeautifulSoup:
    """Read HTML."""
    return BeautifulSoup(html, "html.parser")


def read_page(path: Path) -> Tag:
    """Return a page's text, with links that hold among all the other pages."""
    article = parse(path.read_text("utf-8")).article
    unwanted = ".headerlink, a:has(.viewcode-link), .toctree-wrapper, .tag_check, "
    unwanted += ".screen-only, .tag_hide-input > details, .tag_hide-cell summary"
    for tag in article.select(unwanted):
        tag.extract()
    for tag in article.select("[id]"):
        tag["id"] = f"{path.stem}--{tag['id']}"
    article["id"] = path.stem
    for link in article.select("a[href]"):
        if not (url := urlsplit(link["href"])).scheme:
            names = [Path(url.path).stem or path.stem, url.fragment]
            link["href"] = "#" + "--".join(filter(None, names))
    for link in article.select(".terms a"):
        link.parent.append(parse(f' <a class="see" href="{link["href"]}"></a>'))
    for image in article.select("img:not([src^='data:'])"):
        image["src"] = (path.parent / image["src"]).resolve().as_uri()
    for stepper in article.select(".stepper"):
        lay_out_frames(stepper)
    return article


def lay_out_frames(stepper: Tag) -> None:
    """Put a stepper's frames side by side, or an even choice of them if many."""
    frames = stepper.select("img")
    n, shown = len(frames), min(len(frames), MOST_FRAMES)
    is_wide = int(re.search(r"\d+", stepper["style"])[0]) > 560
    stepper.attrs = {"class": ["frames", "wide"] if is_wide or n <= 6 else ["frames"]}
    stepper.clear()
    for i in (round(j * (n - 1) / max(shown - 1, 1)) for j in range(shown)):
        del frames[i]["style"]
        stepper.append(parse(f"<figure>{frames[i]}frame {i + 1} of {n}</figure>"))


def take_solutions(article: Tag) -> str:
    """Cut the solutions out of a chapter, and return them under their numbers."""
    taken = ""
    for tag in article.select("[id$='--exercises'] > *"):
        if tag.name == "p" and (found := re.match(r"Exercise (\d+\.\d+)", tag.text)):
            anchor = f"solution-{found[1].replace('.', '-')}"
            tag.append(parse(f' <a class="see" href="#{anchor}">Solution, page </a>'))
            taken += f'<p class="solution" id="{anchor}">{found[0]}</p>'
        elif tag.name == "details" or "tag_solution" in tag.get("class", []):
            for fold in [tag, *tag.select("details")]:
                fold.name = "div"
            for summary in tag.select("summary"):
                summary.extract()
            taken += str(tag.extract())
    title = escape(article.h1.text)
    return taken and f'<h2 id="solutions--{article["id"]}">{title}</h2>{taken}'


def entries(article: Tag) -> str:
    """Return a page's lines in the contents: its title, and a chapter's sections."""
    lines = [("page", article["id"], article.h1)]
    if article["id"][0].isdigit():
        lines += [
            ("section", h.parent["id"], h) for h in article.select("section > h2")
        ]
    return "".join(
        f'<a class="{kind}" href="#{anchor}"><span>{h.decode_contents()}</span></a>'
        for kind, anchor, h in lines
    )


def with_running_head(article: Tag) -> str:
    """Return a page's HTML, with its title at the top of each sheet."""
    name, title = f"p-{article['id']}", json.dumps(article.h1.text, ensure_ascii=False)
    article["style"] = f"page: {name}"
    return f"<style>@page {name} {{@top-center {{content: {title}}}}}</style>{article}"
