"""SVG in, PNG out, without keeping the server's other requests waiting.

resvg reads files that an SVG names, so hand this package only SVG that the project's code wrote.
"""
