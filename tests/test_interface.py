"""What the package shows: its names, and the signatures that `help` prints."""

import inspect

import pytest

import abut

SIGNATURES = {
    abut.Box: "(width, height)",
    abut.Circle: "(radius)",
    abut.Capsule: "(start, end, radius)",
    abut.Polygon: "(points, holes=())",
    abut.Mask: "(array)",
    abut.World: "(colliders=(), *, threads=1)",
    abut.Batch: "(colliders)",
    abut.Character: "(world, collider, *, up=(0, -1), max_slope=45, step_height=0, snap=0, slip=0, "
    "slide_on_ceiling=True)",
    abut.Collider: "(shape, position=(0, 0), *, angle=0, scale=1, origin=(0, 0), layer=1, "
    f"collides_with={abut.ALL_LAYERS}, blocks=False, one_way=None, static=False, enabled=True, smooth=None, "
    "data=None)",
}


def test_nothing_else_is_public():
    shown = {name for name in vars(abut) if not name.startswith("_")}
    assert shown - {"assets", "adapters"} == set(abut.__all__)


def test_the_class_of_every_result_is_public():
    body = abut.Collider(abut.Box(2, 2))
    world, batch = abut.World([body, abut.Collider(abut.Circle(1))]), abut.Batch([body])
    results = [world.pairs(), world.pairs(contacts=True), world.pairs()[0], world.events()[0], world.save()]
    results += [body.contact(body), body.raycast((0, 0), (1, 1)), world.move(body, (1, 0))]
    results += [world.sweep_many(batch, [(1, 0)]), world.move_many(batch, [(1, 0)])]
    results += [world.raycast_many((0, 0), [(1, 0)])]
    for result in results:
        assert getattr(abut, type(result).__name__) is type(result)
    assert isinstance(body.shape, abut.Shape)


@pytest.mark.parametrize("kind", SIGNATURES, ids=lambda kind: kind.__name__)
def test_a_class_shows_its_signature_and_those_of_its_methods(kind):
    assert str(inspect.signature(kind)) == SIGNATURES[kind]
    for name, method in inspect.getmembers(kind, inspect.isroutine):
        if not name.startswith("_"):
            assert method.__doc__, name
            assert "args" not in inspect.signature(method).parameters, name
