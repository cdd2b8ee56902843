"""`abut trace`: polygons around an image's solid pixels."""

from __future__ import annotations

import json
from argparse import Namespace

from abut import Collider, Mask, Polygon
from abut._cli.canvas import GREEN, WHITE, Canvas, check_output
from abut._cli.wording import counted
from abut.assets._art import image_art

_FORMAT = 1


def run(arguments: Namespace) -> None:
    check_output(arguments.picture, arguments.image)
    mask = Mask.from_image(arguments.image)
    polygons = list(mask.polygons(arguments.tolerance))
    if arguments.convex:
        polygons = [part for polygon in polygons for part in polygon.convex_parts()]
    if arguments.picture:
        _draw(arguments, mask, polygons)
    report = {
        "version": _FORMAT,
        "width": mask.width,
        "height": mask.height,
        "tolerance": arguments.tolerance,
        "convex": arguments.convex,
        "polygons": [{"points": polygon.points, "holes": polygon.holes} for polygon in polygons],
    }
    print(json.dumps(report))


def _draw(arguments: Namespace, mask: Mask, polygons: list[Polygon]) -> None:
    canvas = Canvas((0, 0, mask.width, mask.height))
    canvas.art(image_art(arguments.image), Collider(mask))
    canvas.colliders([Collider(polygon) for polygon in polygons], GREEN)
    vertices = {point for polygon in polygons for ring in (polygon.points, *polygon.holes) for point in ring}
    for vertex in sorted(vertices):
        canvas.dot(vertex, WHITE, 3.5)
    shapes = counted(len(polygons), "convex part" if arguments.convex else "polygon")
    caption = f"{shapes}, {len(vertices):,} vertices, within {arguments.tolerance:g} px of the solid pixels"
    canvas.save(arguments.picture, arguments.image.name, caption)
