"""The contact of each pair that `find_pairs` has listed, shared between threads."""

from __future__ import annotations

import cython
from cython import address, cast, pointer
from cython.cimports.abut._kernel.base.threads import CONTACTS_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.vec import without_negative_zero
from cython.cimports.abut._kernel.penetration.contact import compute_contact, convex_contact
from cython.cimports.abut._kernel.shape.posed_shape import is_convex
from cython.cimports.abut._kernel.store.fetching import fetch_body, fetch_geometry
from cython.cimports.abut._kernel.world.pair_contacts import FETCH_AHEAD, PairContacts
from cython.cimports.abut._kernel.world.pair_keys import first_slot, key_kind, second_slot, slot_bits_of


def find_contacts(contacts: pointer[PairContacts]) -> None:
    run_parts(find_some_contacts, contacts, parts_for(contacts.count, CONTACTS_PER_THREAD, contacts.store.threads))


def find_some_contacts(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    contacts = cast(pointer[PairContacts], context)
    bodies, slot_bits = contacts.store.bodies, slot_bits_of(contacts.store)
    for index in range(part_start(contacts.count, part, parts), part_start(contacts.count, part + 1, parts)):
        fetch_ahead(contacts, index, slot_bits)
        key = contacts.keys[index]
        a, b = bodies[first_slot(key, slot_bits)], bodies[second_slot(key, slot_bits)]
        if is_convex(address(a.shape)) and is_convex(address(b.shape)):
            info = convex_contact(address(a.shape), address(b.shape), key_kind(key))  # with no second look at the kind
        else:
            info = compute_contact(address(a.shape), b)
        contacts.points[index] = without_negative_zero(info.point)
        contacts.normals[index] = without_negative_zero(info.normal)
        contacts.depths[index] = info.depth


def fetch_ahead(contacts: pointer[PairContacts], index: cython.Py_ssize_t, slot_bits: cython.int) -> None:
    """A body leads to its geometry, so bodies are fetched twice as far ahead."""
    if index + 2 * FETCH_AHEAD >= contacts.count:
        return
    bodies = contacts.store.bodies
    far, near = contacts.keys[index + 2 * FETCH_AHEAD], contacts.keys[index + FETCH_AHEAD]
    fetch_body(bodies[first_slot(far, slot_bits)])
    fetch_body(bodies[second_slot(far, slot_bits)])
    fetch_geometry(bodies[first_slot(near, slot_bits)])
    fetch_geometry(bodies[second_slot(near, slot_bits)])
