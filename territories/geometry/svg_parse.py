"""Parsing an SVG file's XML safely, and within the limits."""

import re
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException, ElementTree

from campaign import limits
from campaign.refusal import Refusal
from territories.geometry.regions import past_limit
from territories.geometry.svg_shapes import local_name

# Illustrator declares its namespaces as entities. They are dropped unread; any other entity is refused.
NAMESPACE_ENTITY = re.compile(rb'<!ENTITY\s+ns_\w{1,30}\s+"http[^"&%<]{1,100}"\s*>')


class CountingBuilder(TreeBuilder):
    """Stops the parser at the first element too many."""

    count = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.count += 1
        if self.count > limits.MAP_ELEMENTS:
            raise past_limit("elements", limits.MAP_ELEMENTS)
        return super().start(tag, attributes)


def parsed(data: bytes) -> Element:
    """The file's `<svg>` element. Refuses a file that is unsafe, too large, or something else."""
    data, declared = NAMESPACE_ENTITY.subn(b"", data)
    if declared:
        data = re.sub(rb"&(ns_\w{1,30});", rb"urn:\1", data)
    try:
        # Fed at once: given a piece at a time, older parsers read a long attribute again for each piece.
        parser = ElementTree.XMLParser(target=CountingBuilder())
        parser.feed(data.lstrip())
        root: Element = parser.close()
    except DefusedXmlException:
        raise Refusal(
            "unreadable", "it declares entities, which are not read. Save it as plain SVG."
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refusal("unreadable", f"it is not a whole SVG or GeoJSON file ({error}).") from None
    if local_name(root.tag) != "svg":
        raise Refusal("unreadable", "it is not an SVG or GeoJSON map.")
    return root
