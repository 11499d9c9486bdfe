"""Reading what a view has drawn, without a browser."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        if tag in ("br", "hr", "input"):
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def parsed(html):
    parser = _Parser()
    parser.feed(f"<div>{html}</div>")
    return parser.tree.close()


def of_class(element, name):
    return [found for found in element.iter() if name in found.get("class", "").split()]


def having(element, attribute):
    return element.findall(f".//*[@{attribute}]")


def text_of(element):
    return "".join(element.itertext())
