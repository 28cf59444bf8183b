"""Splits cells into objects, trying the cheapest explanations first.

Cells within two of each other may interact, so such clusters are tried first, each on its own. What does
not repeat is tried again with ever more of its surroundings, since many oscillators come in pieces. What is
still loose may be objects that are passing each other, or one that is scattered among other things.
"""

import numpy as np

from life.analysis.clusters import clusters
from life.analysis.convoys import convoy_in
from life.analysis.dish import Conditions
from life.analysis.guns import gun_around
from life.analysis.passing import passing_objects
from life.analysis.pieces import CROWD, Piece, periodic_pieces, too_wide
from life.analysis.shapes import Members, Shape, bounds_of, within
from life.analysis.species import CHANGING, TOO_LARGE
from life.work import Work

_SHORT_PERIOD = 16
_TOUCHING, _NEAR, _NEARBY, _FAR, _DISTANT = 2, 5, 12, 26, 48  # reaches, in cells
_LANDMARKS = 6
_FEWEST_LANDMARK_CELLS = 6  # fewer turn up everywhere by chance
_MOST_PASSING_CELLS = 120
_FEWEST_CONVOY_CELLS = 100  # the smallest Cordership's
_SHORTEST_CONVOY_PERIOD = 48  # what repeats sooner seldom scatters
_LOOSE = -1


class Search:
    def __init__(self, cells: Shape, conditions: Conditions, longest: int) -> None:
        self._cells, self._conditions, self._longest = cells, conditions, longest
        self._pieces: list[Piece] = []
        # Each cell's piece. A later piece replaces those that it overlaps.
        self._owner = np.full(len(cells), _LOOSE, np.intp)
        self._failed = set[tuple[bytes, int]]()

    def pieces(self, guns: bool) -> Work[list[Piece]]:
        yield from self._try_clusters()
        if guns:
            yield from self._recognise_guns()
        yield from self._try_surroundings(_NEAR, _NEARBY, _FAR)
        for members in (yield from self._loose_groups(_NEARBY)):
            if len(members) <= _MOST_PASSING_CELLS:
                yield from self._try_passing(members)
        if self._longest >= _SHORTEST_CONVOY_PERIOD:
            yield from self._try_convoys()
        return (yield from self._result())

    def _plain_pieces(self) -> Work[list[Piece]]:
        """Without looking ahead, for cells that are a look ahead themselves."""
        yield from self._try_clusters()
        yield from self._try_surroundings(_NEAR, _NEARBY)
        return (yield from self._result())

    def _result(self) -> Work[list[Piece]]:
        for count, members in enumerate((yield from self._loose_groups(_TOUCHING)), 1):
            self._claim(Piece(TOO_LARGE if too_wide(self._cells[members]) else CHANGING, None, members))
            if count % 64 == 0:
                yield
        sizes = np.bincount(self._owner, minlength=len(self._pieces)).tolist()
        return [
            piece if size == len(piece.members) else piece._replace(members=self._members_of(index))
            for index, (piece, size) in enumerate(zip(self._pieces, sizes, strict=True))
            if size
        ]

    def _try_clusters(self) -> Work[None]:
        for count, members in enumerate((yield from clusters(self._cells, _TOUCHING)), 1):
            if not (yield from self._try(members, _SHORT_PERIOD)) or count % 64 == 0:
                yield
        # Ships and large oscillators that are apart now may touch in another phase.
        restless = [piece.members for piece in self._pieces if piece.cycle and len(piece.cycle.phases) > 2]
        if len(restless) > 1:
            for members in (yield from self._groups(np.sort(np.concatenate(restless)), _NEAR)):
                if np.ptp(self._owner[members]):
                    yield from self._try(members, _SHORT_PERIOD)
                    yield

    def _recognise_guns(self) -> Work[None]:
        for members in (yield from self._loose_groups(_TOUCHING)):
            if self._owner[members[0]] == _LOOSE:
                if gun := (yield from gun_around(members, self._cells, self._conditions.rule)):
                    species, gun_members = gun
                    self._claim(Piece(species, None, gun_members))
                yield

    def _try_surroundings(self, *reaches: int) -> Work[None]:
        for reach in reaches:
            for members in (yield from self._loose_groups(reach)):
                if not too_wide(self._cells[members]):
                    yield from self._try_with_company(members, self._neighbours(members, reach))

    def _try_with_company(self, members: Members, neighbours: list[Piece]) -> Work[None]:
        staying = [piece for piece in neighbours if piece.cycle and not any(piece.cycle.displacement)]
        tried = 0
        for company in ([], staying, neighbours):
            group = _together(members, company)
            if len(group) > tried and (yield from self._try(group, self._longest)):
                return
            tried = len(group)
            yield

    def _try_passing(self, members: Members) -> Work[None]:
        def split(cells: Shape, conditions: Conditions) -> Work[list[Piece]]:
            return Search(cells, conditions, self._longest)._plain_pieces()

        group = _together(members, self._neighbours(members, _NEARBY))
        for inner in (yield from passing_objects(self._cells[group], self._conditions, self._longest, split)):
            yield from self._try(group[inner], self._longest)
        yield

    def _try_convoys(self) -> Work[None]:
        groups = yield from self._loose_groups(_DISTANT)
        while groups:
            members = groups.pop()
            if (yield from self._try_convoy(members)):
                groups += yield from self._groups(members[self._owner[members] == _LOOSE], _DISTANT)

    def _try_convoy(self, members: Members) -> Work[bool]:
        if len(members) >= CROWD or too_wide(self._cells[members]):
            return False
        neighbours = self._neighbours(members, _DISTANT)
        scene = _together(members, neighbours)
        yield
        if len(scene) < _FEWEST_CONVOY_CELLS:
            return False
        largest = sorted((yield from self._groups(members, _NEAR)), key=len, reverse=True)[:_LANDMARKS]
        landmarks = [scene.searchsorted(group) for group in largest if len(group) >= _FEWEST_LANDMARK_CELLS]
        if not landmarks:
            return False
        groups = (yield from self._groups(members, _TOUCHING)) + [piece.members for piece in neighbours]
        units = [scene.searchsorted(group) for group in groups]
        yield
        pieces = yield from convoy_in(self._cells[scene], units, landmarks, self._conditions, self._longest)
        return self._claim_among(scene, pieces)

    def _try(self, members: Members, longest: int) -> Work[bool]:
        attempt = members.tobytes(), longest
        if attempt in self._failed:
            return False
        pieces = yield from periodic_pieces(self._cells[members], self._conditions, longest)
        if not pieces:
            self._failed.add(attempt)
        return self._claim_among(members, pieces)

    def _claim_among(self, members: Members, pieces: list[Piece]) -> bool:
        for species, cycle, inner in pieces:
            self._claim(Piece(species, cycle, members[inner]))
        return bool(pieces)

    def _claim(self, piece: Piece) -> None:
        self._owner[piece.members] = len(self._pieces)
        self._pieces.append(piece)

    def _members_of(self, index: int) -> Members:
        members = self._pieces[index].members
        return members[self._owner[members] == index]

    def _groups(self, members: Members, reach: int) -> Work[list[Members]]:
        return [members[group] for group in (yield from clusters(self._cells[members], reach))]

    def _loose_groups(self, reach: int) -> Work[list[Members]]:
        return self._groups(np.flatnonzero(self._owner == _LOOSE), reach)

    def _neighbours(self, members: Members, reach: int) -> list[Piece]:
        """The periodic pieces that have a cell within reach of these cells' bounds."""
        box = bounds_of(self._cells[members]).grow(reach)
        start, stop = np.searchsorted(self._cells[:, 1], [box.y, box.bottom])
        owners = self._owner[start:stop][within(self._cells[start:stop], box)]
        pieces = (self._pieces[owner] for owner in _distinct(owners[owners != _LOOSE]).tolist())
        return [piece for piece in pieces if piece.cycle]


def _together(members: Members, company: list[Piece]) -> Members:
    return _distinct(np.concatenate([members, *(piece.members for piece in company)])) if company else members


def _distinct(indices: Members) -> Members:
    """As `np.unique`, which hashes first and is slower."""
    indices = np.sort(indices)
    return np.concatenate([indices[:1], indices[1:][indices[1:] != indices[:-1]]])
