"""`abut check`: how two images meet."""

from __future__ import annotations

import json
import math
from argparse import Namespace

from PIL import ImageChops

from abut import Collider, Contact, Mask
from abut._cli.canvas import BLUE, GREEN, RED, VIOLET, WHITE, YELLOW, Canvas, Point, check_output, union
from abut.assets._art import image_art

_FORMAT = 1


def run(arguments: Namespace) -> None:
    check_output(arguments.picture, arguments.a, arguments.b)
    a = Collider(Mask.from_image(arguments.a, arguments.threshold))
    pose = {"angle": arguments.angle, "scale": arguments.scale, "origin": arguments.origin}
    b = Collider(Mask.from_image(arguments.b, arguments.threshold), arguments.at, **pose)
    kind, gap, contact = b.collision_kind(a).name.title(), b.distance(a), b.contact(a)
    detail = _detail(gap, contact)
    if arguments.picture:
        canvas = _drawn(arguments, a, b, contact)
        canvas.save(arguments.picture, kind, detail, {"Touching": YELLOW, "Overlapping": RED}.get(kind, GREEN))
    if not arguments.json:
        print(kind, detail, sep="\n")
        return
    report = {
        "version": _FORMAT,
        "kind": kind.lower(),
        "distance": gap if math.isfinite(gap) else None,
        "contact": None,
    }
    if contact is not None:
        report["contact"] = {
            "point": contact.point,
            "normal": contact.normal,
            "depth": contact.depth,
            "push": _push(contact),
        }
    print(json.dumps(report))


def _push(contact: Contact) -> Point:
    return contact.normal[0] * contact.depth + 0.0, contact.normal[1] * contact.depth + 0.0


def _detail(gap: float, contact: Contact | None) -> str:
    if contact is None:
        return f"gap {_short(gap)}" if math.isfinite(gap) else "gap infinite: an image has no solid pixels"
    place = f"at {_pair(contact.point)}"
    if not contact.depth:
        return f"gap 0 {place}, normal {_pair(contact.normal)}"
    return f"depth {_short(contact.depth)} {place}; push B by {_pair(_push(contact))}"


def _short(value: float) -> str:
    """To a millionth, which is the tolerance."""
    return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")


def _pair(point: Point) -> str:
    return f"({_short(point[0])}, {_short(point[1])})"


def _drawn(arguments: Namespace, a: Collider, b: Collider, contact: Contact | None) -> Canvas:
    extents = [posed.bounds for posed in (a, b)]
    if contact is not None:
        tip = (contact.point[0] + _push(contact)[0], contact.point[1] + _push(contact)[1])
        extents.append((*tip, *tip))
    canvas = Canvas(union(extents))
    canvas.art(image_art(arguments.a), a)
    canvas.art(image_art(arguments.b), b)
    canvas.colliders([a], BLUE, 0.15)
    canvas.colliders([b], VIOLET, 0.15)
    if contact is None:
        _draw_gap(canvas, a, b)
        return canvas
    if contact.depth:
        canvas.tint(ImageChops.darker(canvas.coverage([a]), canvas.coverage([b])), RED, 0.8)
        canvas.line(contact.point, tip, WHITE, arrow=True)
    canvas.dot(contact.point, WHITE if contact.depth else YELLOW, 4 if contact.depth else 6)
    return canvas


def _draw_gap(canvas: Canvas, a: Collider, b: Collider) -> None:
    import shapely

    rings = [[shapely.LinearRing(ring) for ring in canvas.rings(posed)] for posed in (a, b)]
    if all(rings):
        line = shapely.shortest_line(*map(shapely.GeometryCollection, rings))
        start, end = shapely.get_coordinates(line).tolist()
        canvas.line(start, end, GREEN)
        canvas.dot(start, GREEN, 4)
        canvas.dot(end, GREEN, 4)
