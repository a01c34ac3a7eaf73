"""Labels of a rectangular tree.

Each fork stands between two rows of tips, so no line runs to its right. That lane takes the fork's name,
and a tag for the length of a branch that is too short to hold it. A tip's tag follows its name.
"""

from collections.abc import Iterator

from cladewalk.drawing.canvas import TIP_GAP, Canvas
from cladewalk.drawing.geometry import Branch, Drawing, Point
from cladewalk.drawing.labels.annotating import Wanted, wanted_labels
from cladewalk.drawing.labels.collisions import Obstacles

POINTER = 7  # how far a tag's point juts out
SHORTEST_LABELLED = 24  # over a shorter branch, a label is as near to the next
STUBS = 12  # of a branch, that show on the two sides of a label in it
_GAP, _FAR = 4, 40


def label_rows(drawing: Drawing, canvas: Canvas) -> None:
    if not (wanted := list(wanted_labels(drawing, canvas))):
        return
    lanes, tip_count = _Lanes(drawing, canvas), canvas.forest.tip_count
    # The length of a tip can slide along its branch, so it gives way to what stands in the lanes.
    wanted.sort(key=lambda label: (not label.is_needed, label.branch is not None and label.node < tip_count))
    for label in wanted:
        if not label.branch:
            lanes.write_beside(label)
        elif not lanes.write_on(label, label.branch):
            if label.is_needed:
                lanes.write_beside(label.boxed())
            else:  # tags all over a large tree would hide its branching
                drawing.omits_labels = True


class _Lanes:
    def __init__(self, drawing: Drawing, canvas: Canvas) -> None:
        self.drawing, self.forest = drawing, canvas.forest
        self.row = (drawing.points[self.forest.order[1]] - drawing.points[self.forest.order[0]]).imag
        self.ends = [point.real + _GAP for point in drawing.points]  # of what each node's lane holds so far
        self.obstacles = Obstacles(drawing.width, drawing.height)
        for label in drawing.labels:
            if label.kind == "tip" and label.node is not None:
                self.obstacles.add_label(box := label.box)
                self.ends[label.node] = box[2]

    def write_on(self, label: Wanted, branch: Branch) -> bool:
        """Write along a branch, if it is long enough."""
        for at in self._places(label, branch):
            if not self.obstacles.is_taken(box := label.text.box(at, "middle")):
                self.obstacles.add_label(box)
                self.drawing.labels.append(label.at(at, "gap" if at.imag == branch.run[0].imag else None))
                return True
        return False

    def _places(self, label: Wanted, branch: Branch) -> Iterator[Point]:
        """Above it, in a gap of it, or below it: each in the middle, and then at either end."""
        (start, end), text = branch.run, label.text
        length, is_zigzag = abs(end - start), self.forest.lengths[branch.node] < 0
        rise = (5 if is_zigzag else 3 if branch.role else 1) + text.height / 2
        end_spare = (TIP_GAP - _GAP) * (branch.node < self.forest.tip_count)  # before the tip's name
        for shift, least_row, margins, spare in (
            (-rise, rise + text.height + _GAP, _GAP, end_spare),
            (0, 0, STUBS + is_zigzag * 2 * STUBS, 0),
            (rise, 2 * rise + text.height, _GAP, end_spare),
        ):
            play = length + spare - text.width - margins
            if play >= 0 and length >= SHORTEST_LABELLED and self.row >= least_row:
                middle, play = (start + end + max(0, spare - play)) / 2 + shift * 1j, max(0, play - spare)
                yield from (middle, middle + play / 2, middle - play / 2)

    def write_beside(self, label: Wanted) -> None:
        """Write in the node's lane. If that is taken, a needed label takes the nearest room at its level."""
        drawing, node, room = self.drawing, label.node, label.room
        point, gap = drawing.points[node], POINTER + 1 if label.branch else _GAP
        after = point.real + _GAP if label.kind == "node-text" else self.ends[node]
        before = (label.branch.run[0] if label.branch else point).real - 1
        start, way = after, 1
        at = self.obstacles.slid(room, complex(start + gap + room.width / 2, point.imag), way * gap)
        is_outside = at.real + room.width / 2 > drawing.width
        if (detour := at.real - room.width / 2 - gap - start) > 1 or is_outside:
            if not label.is_needed:
                drawing.omits_labels = True
                return
            left = self.obstacles.slid(room, complex(before - gap - room.width / 2, point.imag), -gap)
            if left.real > room.width / 2 and (is_outside or before - left.real - room.width / 2 < detour):
                at, start, way = left, before, -1
        box = room.box(at, "middle")
        self.obstacles.add_label(box)
        self.ends[node] = max(self.ends[node], box[2])
        drawing.width = max(drawing.width, int(box[2]) + 1)
        edge = at - way * room.width / 2
        is_pointed = label.branch or abs(edge.real - start) > _FAR  # or it would be taken for a tip’s
        pointer = (complex(start + way, at.imag), edge) if is_pointed else ()
        placed = label.at(at, "gap" if way < 0 or pointer else None, pointer)
        if not placed.frame:  # so that a narrower font stays just as close
            placed = placed._replace(at=complex(box[0], at.imag), anchor="start")
        drawing.labels.append(placed)
