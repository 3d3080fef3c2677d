"""Paints a figure as SVG, in which text stays text."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from lamplighter.frontends.cli.commands.plot.shapes import (
    PAPER,
    Figure,
    Point,
    Polygon,
    Polyline,
    Shape,
    Text,
)


def paint(figure: Figure) -> bytes:
    size = {"width": str(figure.width), "height": str(figure.height)}
    root = Element("svg", size, xmlns="http://www.w3.org/2000/svg", role="img")
    root.set("viewBox", f"0 0 {figure.width} {figure.height}")
    root.set("font-family", "Lato, Helvetica, Arial, sans-serif")
    root.set("stroke-linejoin", "round")
    SubElement(root, "title").text = figure.title
    SubElement(root, "rect", size, fill=PAPER)
    root.extend([_element(shape) for shape in figure.shapes])
    indent(root, space="")
    return f"{tostring(root, 'unicode')}\n".encode()


def _element(shape: Shape) -> Element:
    match shape:
        case Polyline(points, colour, width, dashes):
            element = Element("polyline", points=_points(points), fill="none", stroke=colour)
            element.set("stroke-width", f"{width:g}")
            if dashes:
                element.set("stroke-dasharray", " ".join(f"{length:g}" for length in dashes))
        case Polygon(points, colour):
            element = Element("polygon", points=_points(points), fill=colour)
        case Text((x, y), text, size, colour, anchor, is_bold):
            element = Element("text", x=f"{x:.1f}", y=f"{y:.1f}", fill=colour)
            element.attrib |= {"font-size": str(size), "text-anchor": anchor}
            if is_bold:
                element.set("font-weight", "bold")
            element.text = text
    return element


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
