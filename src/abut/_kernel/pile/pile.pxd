"""A pile is the bodies that one drive reaches, and the contacts between them.

A drive takes its time from 0 to 1. In that time a driver goes its way, or else the blockers that have moved since a
character saw them go theirs, and floors carry their riders.
"""

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Aabb, Vec, add
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.cast.one_way cimport Footing
from abut._kernel.pile.planes cimport PlaneSystem
from abut._kernel.mover.character_state cimport CharacterState
from abut._kernel.mover.mover cimport Mover, Trial
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.compound cimport Compound
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport Pose, PosedShape

cdef extern from *:
    """
    #define ABUT_FORESIGHT 1.25
    """
    # A sweep goes this much farther than its round, so that a contact that is about to close gets its plane in time.
    const double FORESIGHT "ABUT_FORESIGHT"

cdef enum:
    # The driver's place among the members. Its group is FIXED, since its motion is in the planes' rates.
    DRIVER = 0
    NO_MEMBER = -1

cdef struct PileMember:
    Body* body  # NULL in the place of the driver, if there is none
    CharacterState* character
    Filter blockers
    Buffer* passed  # those of its mover, if the call has one for it
    Vec start  # its position when it joined
    # Motions are for a whole drive.
    Vec own  # the ride that its floor owes it
    Vec lead  # the motion of what reached it, which is the first guess at its way out
    Vec travel  # in the present round
    Vec rounded_off  # the part of its steps that its position has lost
    bint has_goal
    Vec goal  # where it would go by itself, if it is in the air and an intruder comes
    Body* floor
    int carrier  # the member that its floor belongs to, or DRIVER if that is no other
    bint takes_ride  # `own` is all that its floor owes it; otherwise it only keeps up from `floor_start` on
    Vec floor_start
    int first_intruder
    int intruder_count
    Py_ssize_t change  # its place in the trial's changes, or -1 until it is written
    bint is_crushed  # it only follows its floor, and nothing pushes it
    double lead_time  # for how long its lead may push it
    double scouted_time  # for how much of that its way has been swept; negative at first
    bint keeps_to_floor  # in the present round
    bint is_jammed  # it would not give way to the driver, or to an intruder
    bint is_caged  # an intruder has turned, and left it no way out but through a wall
    bint is_hit  # by the driver
    Vec pushed  # how far it has gone that its floor did not carry it
    double farthest  # the longest that this has been
    Vec detour  # a step aside that it has yet to take, while the drive is paused
    Vec detoured  # how far it has stepped aside

cdef struct Intruder:
    # A blocker that has moved. It stands at the end of its way, so a member is swept from as far ahead.
    Body* body
    Vec motion
    bint is_passed  # the member takes no notice of it
    bint counts  # its way matters, and not only where it stands

cdef struct PileContact:
    # Two pieces that a sweep has brought together. The plane between them keeps them apart under any shift.
    int member
    int other  # a member, or DRIVER for any blocker that is none
    Body* body  # the other's
    Vec motion  # of the other as the member sees it, beside the shifts of their groups
    Vec normal  # out of the other
    double gap
    # How far the member may slide across the normal, each way, before their faces part.
    double least_slide
    double most_slide
    bint is_whole  # each shape is that one piece, so the pair needs no more sweeps
    PiecePair pair

cdef struct Pile:
    Trial* trial
    Mover* driver  # NULL when the characters catch up with what has moved round them
    Vec motion  # of the driver
    Pose* turned_from  # the driver's pose at time 0, if it turns rather than goes
    bint takes_layers  # the driver pushes what `Trial.pushable` passes; otherwise only characters give way
    Buffer* crushed  # the bodies of the characters that are known to have no room, or NULL
    double time
    double pace  # the length of the longest motion
    double size  # the least width or height of a member's frame
    bint is_paused  # no time passes, and the members take their detours
    bint is_on_rails  # each member goes along its lead or not at all
    # Of the present round.
    double reach  # the farthest that it may take the longest motion
    double span  # the time that it takes
    double share  # how much of it is known to be free
    Py_ssize_t known_contacts  # how many there were when it was solved
    int first_to_scout
    Aabb travels  # holds every member's travel
    PlaneSystem system  # its first planes are those of the contacts
    Buffer members
    Buffer intruders
    Buffer contacts
    Buffer passengers  # riders that do not block their carriers, and so can follow afterwards
    Buffer groups
    Buffer planes
    Buffer limits
    # The bodies round the member that is being swept.
    Buffer near
    Buffer chosen
    Buffer dropped
    Buffer moved  # for a member that joins, which it may do in the middle of a sweep

cdef struct MemberSweep:
    Pile* pile
    int index
    Vec travel
    bint is_scouting  # the travel is a guess, and all else is at rest
    double known_distance  # an earlier sweep has made contacts of the hits up to here
    PosedShape shape
    Compound storage
    Aabb bounds
    Footing footing


cdef inline PileMember* member_at(Pile* pile, Py_ssize_t index) noexcept nogil:
    return <PileMember*>pile.members.items + index

cdef inline PileContact* contact_at(Pile* pile, Py_ssize_t index) noexcept nogil:
    return <PileContact*>pile.contacts.items + index

cdef inline Intruder* intruders_of(Pile* pile, PileMember* member) noexcept nogil:
    return <Intruder*>pile.intruders.items + member.first_intruder

cdef inline Vec whole_ride(Pile* pile, PileMember* member) noexcept nogil:
    """What its floor owes it, with the lead of its carrier."""
    return member.own if member.carrier == DRIVER else add(member.own, member_at(pile, member.carrier).lead)

cdef inline bint is_enlisted(Pile* pile, Body* body) noexcept nogil:
    """`Body.member` is never cleared, so it counts only if the member that it names agrees."""
    return 0 <= body.member < pile.members.count and member_at(pile, body.member).body == body

cdef inline int member_of(Pile* pile, Body* body) noexcept nogil:
    """The member that a body moves with: itself, or its nearest ancestor that is one."""
    while not is_enlisted(pile, body):
        if not body.attached or body.link.parent == NULL:
            return NO_MEMBER
        body = body.link.parent
    return body.member
