"""As SVG, for notebooks. It has its own background, so that it suits a light or a dark page."""

from html import escape

from kmcore.drawing.picture import NOBODY, Picture, Point

_UNIT = 22  # pixels
_CAPTION_UNITS_A_CHARACTER = 0.3
_PAPER, _INK = "#fbf8f1", "#4a4a55"
_COLOURS = _INK, "#d9a013", "#e2573f"  # by owner: the clients' gold and coral


def as_svg(picture: Picture) -> str:
    columns, rows = picture.size
    width = round(max(columns + 1, len(picture.caption) * _CAPTION_UNITS_A_CHARACTER + 1) * _UNIT)
    height = (rows + 2) * _UNIT
    shapes = [f'<rect width="{width}" height="{height}" fill="{_PAPER}"/>']
    for point, owner in picture.boxes.items():
        x, y = (each - _UNIT for each in _pixels(point))
        fill = f'fill="{_COLOURS[owner]}" fill-opacity="0.35"'
        shapes.append(f'<rect x="{x}" y="{y}" width="{2 * _UNIT}" height="{2 * _UNIT}" {fill}/>')
        shapes.append(_text(point, str(owner or "")))
    for start, end, owner in picture.lines:
        path = "M{} {}L{} {}".format(*_pixels(start), *_pixels(end))
        thickness = 1.5 if owner == NOBODY else 4
        shapes.append(f'<path d="{path}" stroke="{_COLOURS[owner]}" stroke-width="{thickness}"/>')
    for point, owner in picture.nodes.items():
        (x, y), radius = _pixels(point), 3 if owner == NOBODY else 9
        shapes.append(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{_COLOURS[owner]}"/>')
        shapes.append(_text(point, " XO"[owner].strip(), fill="white"))
    shapes += (_text(point, label) for point, label in picture.labels.items())
    shapes.append(
        f'<text x="{_UNIT // 2}" y="{height - _UNIT // 2}">{escape(picture.caption)}</text>'
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" aria-label="{escape(picture.caption)}"'
        f' font-family="sans-serif" font-size="12" fill="{_INK}">{"".join(shapes)}</svg>'
    )


def _pixels(point: Point) -> Point:
    return (point[0] + 1) * _UNIT, (point[1] + 1) * _UNIT


def _text(point: Point, text: str, fill: str = _INK) -> str:
    x, y = _pixels(point)
    style = f'fill="{fill}" text-anchor="middle" dominant-baseline="central"'
    return f'<text x="{x}" y="{y}" {style}>{escape(text)}</text>' if text else ""
