"""One body among a world's blockers: push-out, slide, slip, glide, bounce and turn.

Imports: base, shape, convex, midphase, overlap, cast, penetration, tree, store, broadphase, world.
"""

from __future__ import annotations
