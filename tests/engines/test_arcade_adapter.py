"""The arcade adapter against what arcade really draws."""

import pickle
import subprocess
import sys
from pathlib import Path

import arcade
import numpy as np
import pytest
from PIL import Image

from abut import Circle, Collider, World
from abut.adapters.arcade import collider_for, copy_pose


@pytest.fixture(scope="module")
def shots(display, tmp_path_factory):
    folder = tmp_path_factory.mktemp("arcade")
    script = Path(__file__).with_name("arcade_shots.py")
    subprocess.run([sys.executable, script], env=display, cwd=folder, check=True, timeout=120)
    return pickle.loads((folder / "shots.pickle").read_bytes())


def near_edge(collider, x, y, reach):
    inside = {collider.contains((x + dx, y + dy)) for dx in (-reach, 0, reach) for dy in (-reach, 0, reach)}
    return len(inside) == 2


@pytest.mark.parametrize("case", ["made", "copied", "other sprites"])
def test_a_collider_covers_what_arcade_draws(shots, case):
    for collider, picture in shots[case]:
        drawn = picture.any(axis=2)
        assert drawn.sum() > 100
        for x, y in np.ndindex(drawn.shape):
            if drawn[x, y] != collider.contains((x + 0.5, y + 0.5)):
                assert near_edge(collider, x + 0.5, y + 0.5, 0.05), (collider, x, y)


def test_draw_outlines_through_the_camera(shots):
    collider, picture = shots["outline"]
    assert not picture[..., :2].any()
    lit = picture[..., 2] > 0
    for x, y in np.ndindex(lit.shape):
        point = 1000 + (x + 0.5 - 60) / 2, -500 + (y + 0.5 - 60) / 2
        assert near_edge(collider, *point, 0.75) if lit[x, y] else not near_edge(collider, *point, 0.02)
    assert lit.sum() > 500


def test_draw_colours_a_world_by_kind(shots):
    def colors(columns):
        return set(map(tuple, columns.reshape(-1, 3).tolist())) - {(0, 0, 0)}

    assert colors(shots["world"][:40]) == {(80, 220, 120)}
    assert colors(shots["world"][40:]) == {(255, 70, 70)}


def test_options_and_data_and_one_mask_for_each_texture():
    sprite = arcade.SpriteCircle(8, arcade.color.RED)
    collider = collider_for(sprite, layer=4, blocks=True)
    assert (collider.data, collider.layer, collider.blocks) == (sprite, 4, True)
    assert collider_for(arcade.Sprite(sprite.texture)).shape is collider.shape


@pytest.mark.parametrize("in_place", [True, False])
@pytest.mark.parametrize("ask", [collider_for, lambda sprite: copy_pose(sprite, made := Collider(Circle(1))) or made])
def test_an_edit_of_a_textures_image_shows_in_it_and_in_its_mirror_image(ask, in_place):
    texture = arcade.Texture(Image.new("RGBA", (4, 2), "white"))
    sprites = arcade.Sprite(texture), arcade.Sprite(texture.flip_left_right())
    earlier = [ask(sprite).shape for sprite in sprites]
    image = texture.image if in_place else texture.image.copy()
    image.paste((0, 0, 0, 0), (0, 0, 1, 2))
    if not in_place:
        texture.image = image
    assert [ask(sprite).bounds for sprite in sprites] == [(-1, -1, 2, 1), (-2, -1, 1, 1)]
    assert [mask.count for mask in earlier] == [8, 8]
    assert ask(sprites[0]).shape is ask(arcade.Sprite(texture)).shape


def test_a_world_sees_a_copied_pose():
    sprite = arcade.SpriteSolidColor(40, 4)
    collider = collider_for(sprite)
    world = World([collider])
    sprite.position, sprite.angle = (100, 0), 45
    copy_pose(sprite, collider)
    assert world.at_point((110, -10)) == [collider]
    assert world.at_point((110, 10)) == []


def test_bad_input_is_named_and_changes_nothing():
    sprite, collider = arcade.SpriteSolidColor(8, 8, 50, 50), Collider(Circle(1))
    with pytest.raises(TypeError, match=r"sprite .* 'ship'"):
        collider_for("ship")
    with pytest.raises(TypeError, match=r"angle .* 30"):
        collider_for(sprite, angle=30)
    with pytest.raises(TypeError, match=r"collider .* None"):
        copy_pose(sprite, None)
    sprite.scale = float("inf")
    with pytest.raises(ValueError, match="scale"):
        copy_pose(sprite, collider)
    assert collider.bounds == (-1, -1, 1, 1)


@pytest.mark.parametrize(("name", "value"), [("scale", 0), ("scale", (0, 1)), ("height", 0), ("size", (0, 0))])
def test_a_sprite_with_no_size_meets_nothing_until_it_grows(name, value):
    sprite, wall = arcade.SpriteSolidColor(8, 8, 50, 50), Collider(Circle(100))
    followed = collider_for(sprite)
    setattr(sprite, name, value)
    copy_pose(sprite, followed)
    made = collider_for(sprite)
    world = World([wall, followed, made])
    assert len(world.pairs()) == 0
    assert world.raycast((0, 50), (100, 50), ignore=[wall]) is None
    assert (followed.position, followed.enabled) == ((50, 50), True)
    sprite.size = 8, 8
    for collider in (followed, made):
        copy_pose(sprite, collider)
        assert collider.bounds == (46, 46, 54, 54)
    assert len(world.pairs()) == 3
