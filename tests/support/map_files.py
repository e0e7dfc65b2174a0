"""Small maps as SVG and GeoJSON."""

import json

INKSCAPE = (
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:xlink="http://www.w3.org/1999/xlink"'
)


def square(n, attributes="", inside=""):
    return f'<path {attributes} d="M{n * 10} 0h10v10h-10z">{inside}</path>'


def svg(body, prolog=""):
    return f'{prolog}<svg xmlns="http://www.w3.org/2000/svg" {INKSCAPE}>{body}</svg>'


def geojson(*features):
    made = [
        {"type": "Feature", "properties": said, "geometry": {"type": "Polygon", "coordinates": rings}}
        for said, rings in features
    ]
    return json.dumps({"type": "FeatureCollection", "features": made})


WOODS = "".join(f'<circle cx="{n}" cy="3" r=".3"/>' for n in range(1, 50))
WARDS = "".join(square(n, f'id="t{n}"') for n in range(6))
LAYERED = svg(
    f"""<rect x="-10" y="-10" width="90" height="40"/><g id="woods">{WOODS}</g>
    <g id="layer2" inkscape:label="Wards">{WARDS}</g>
    <g id="Halves"><path id="West" d="M0 0h30v10H0z"/><path id="East" d="M30 0h30v10H30z"/></g>
    <g id="compass"><path d="M70 20l2 5l-4 0z"/></g>"""
)
