"""Prints the case behind a failure as code that rebuilds it."""

import contextlib

from abut import Box, Capsule, Circle, Collider, Mask, Polygon, World

_SHAPE_ARGUMENTS = {
    Box: ["width", "height"],
    Circle: ["radius"],
    Capsule: ["start", "end", "radius"],
    Polygon: ["points", "holes"],
}
_DEFAULTS = {"angle": 0, "scale": (1, 1), "origin": (0, 0), "blocks": False, "one_way": None, "smooth": None}


def source(thing):
    if isinstance(thing, Mask):
        rows = (row.tobytes().decode().translate(".#") for row in thing.to_array())
        return f"Mask.from_text({'/'.join(rows)!r})"
    if type(thing) in _SHAPE_ARGUMENTS:
        arguments = (repr(getattr(thing, name)) for name in _SHAPE_ARGUMENTS[type(thing)])
        return f"{type(thing).__name__}({', '.join(arguments)})"
    if isinstance(thing, Collider):
        changed = [name for name, default in _DEFAULTS.items() if getattr(thing, name) != default]
        options = "".join(f", {name}={getattr(thing, name)!r}" for name in changed)
        return f"Collider({source(thing.shape)}, {thing.position}{options})"
    if isinstance(thing, World):
        return "World([\n" + "".join(f"    {source(collider)},\n" for collider in thing) + "])"
    return repr(thing)


@contextlib.contextmanager
def case(**things):
    try:
        yield
    except Exception:
        for name, thing in things.items():
            print(f"{name} = {source(thing)}")
        raise
