"""Colliders for arcade's sprites, in arcade's own coordinates: y points up, and a sprite's angle is clockwise."""

from __future__ import annotations

import weakref
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from abut import Collider, Mask, World
from abut._shapes.mistakes import advice_on_collider
from abut.adapters import _outlines

try:
    import arcade
    from arcade.types import Color, RGBOrA255
    from pyglet.math import Vec4
except ModuleNotFoundError as _error:
    raise ImportError('arcade is missing; the "arcade" extra brings it: pip install "abut[arcade]"') from _error

__all__ = ["collider_for", "copy_pose", "draw"]

_POSE = ("shape", "position", "angle", "scale", "origin")
# Each texture's mask, with the alpha that it was made from.
_masks: weakref.WeakKeyDictionary[arcade.Texture, tuple[bytes, Mask]] = weakref.WeakKeyDictionary()
_NO_PIXELS = Mask([])


def collider_for(sprite: arcade.BasicSprite, **options: Any) -> Collider:
    """A collider that covers a sprite's solid pixels where arcade draws them, with the sprite as its `data`.

    Sprites with the same texture share one mask, until its image is edited.

    Args:
        sprite: Any arcade sprite. One with no width or no height has an empty mask, which meets nothing.
        options: They go to `Collider`: `layer`, `blocks` and the like.

    Raises TypeError for what is no sprite, or for a shape or a part of the pose among the options.

    >>> collider_for(arcade.Sprite("ship.png", center_x=100, center_y=50), blocks=True).position
    (100.0, 50.0)
    """
    if not isinstance(sprite, arcade.BasicSprite):
        raise TypeError(f"sprite must be an arcade sprite, not {sprite!r}")
    for name in options:
        if name in _POSE:
            raise TypeError(f"{name} comes from the sprite, so it cannot be given as {options[name]!r}")
    mask = _mask_of(sprite.texture)
    # A mask's rows run down and arcade's y runs up, which mirrors the scale and reverses the angle.
    # The scale comes from the drawn size, since a texture may claim a size other than its image's.
    if sprite.width and sprite.height and mask.width and mask.height:
        scale = sprite.width / mask.width, -sprite.height / mask.height
    else:
        mask, scale = _NO_PIXELS, (1, -1)
    angle = -sprite.angle if isinstance(sprite, arcade.Sprite) else 0.0
    return Collider(mask, sprite.position, angle=angle, scale=scale, origin="center", **{"data": sprite, **options})


def _mask_of(texture: arcade.Texture) -> Mask:
    """Neither arcade nor Pillow tells of an edit, so the alpha is compared, which is far quicker than making a mask."""
    image = texture.image
    alpha = (image if image.mode == "RGBA" else image.convert("RGBA")).tobytes("raw", "A")
    known = _masks.get(texture)
    if known is None or known[0] != alpha:
        known = _masks[texture] = alpha, Mask.from_image(texture)
    return known[1]


def copy_pose(sprite: arcade.BasicSprite, collider: Collider) -> None:
    """Gives a collider a sprite's position, angle and size, and the mask of its texture as that is now.

    Args:
        sprite: The sprite to read.
        collider: The collider to change, such as one from `collider_for`.

    Raises TypeError if either is of another type, and ValueError for a pose that is out of range.
    """
    if not isinstance(collider, Collider):
        raise TypeError(f"collider must be a Collider, not {collider!r}{advice_on_collider(collider, Collider)}")
    posed = collider_for(sprite)  # refuses a bad pose before any of it is copied
    position, angle, scale = posed.position, posed.angle, posed.scale
    if collider.shape is not posed.shape:
        collider.shape = posed.shape
    collider.position, collider.angle, collider.scale = position, angle, scale
    collider.origin = "center"


def draw(collider_or_world: Collider | World | Iterable[Collider], *, color: RGBOrA255 | None = None) -> None:
    """Outlines colliders through the current camera.

    Args:
        collider_or_world: A collider, any iterable of them, or a world, whose enabled ones are drawn.
        color: Without one, each is red if Overlapping another in its world, yellow if Touching, and otherwise green.

    Raises TypeError for anything but colliders, and ValueError for a colour that is not three or four channels from 0
    to 255. arcade raises RuntimeError if it has no window.
    """
    context = arcade.get_window().ctx
    to_world = ~(context.projection_matrix @ context.view_matrix)
    corners = [to_world @ Vec4(x, y, 0, 1) for x in (-1, 1) for y in (-1, 1)]
    view = _outlines.bounds_of([(corner.x, corner.y) for corner in corners])
    pens: dict[RGBOrA255, _outlines.ListingPen] = defaultdict(lambda: _outlines.ListingPen(view))
    own_ink = None if color is None else _checked_color(color)
    for collider in _outlines.visible(collider_or_world, view):
        pens[own_ink or _outlines.KIND_COLORS[_outlines.deepest_kind(collider)]].trace(collider)
    for ink, pen in pens.items():
        if pen.ends:
            arcade.draw_lines(pen.ends, ink)


def _checked_color(color: RGBOrA255) -> Color:
    """arcade's own check passes any number for blue."""
    complaint = f"color must be three or four channels from 0 to 255, not {color!r}"
    try:
        ink = Color.from_iterable(color)
        if 0 <= ink.b <= 255:
            return ink
    except TypeError:
        raise TypeError(complaint) from None
    except ValueError:
        pass
    raise ValueError(complaint)
