"""WDL probes: win, draw or loss with best play, repetition and the no-progress rule aside.

The tables hold only the mover's wins. A position is lost if every turn leads to a win for the
other side, and all those that capture nothing lie in one row.
"""

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from kmcore.bits cimport popcount
from kmcore.morris.rules.board cimport Board
from kmcore.morris.rules.movegen cimport apply_step, generate_legal
from kmcore.morris.rules.outcome cimport has_won
from kmcore.morris.rules.step cimport MAX_STEPS, Step
from kmcore.morris.tablebase.indexing cimport Row, classic_geometry, image, row_of
from kmcore.morris.tablebase.nodeset cimport ALL_NODES, MIN_PIECES, NODES, NodeSet, extract_bits
from kmcore.morris.tablebase.probe.turns cimport Turns, next_turn, setup_of, turns_from

from kmcore.morris.tablebase.storage import tables as shapes

cdef size_t BLOCK_BITS = 8 * shapes.BLOCK_SIZE


cdef class Prober:
    """Probes open tables through a cache of `cache_size` bytes. Threads may share it.

    A value is 1, 0 or -1 for the player to move, or None if the tables lack the position.
    """

    def __cinit__(self, list files not None, Py_ssize_t cache_size):
        self.cache = FrameCache(files, cache_size)
        self.geometry = classic_geometry()
        for file, first in zip(files, self.cache.first_frames):
            self.pieces, hand, foe_hand, on_board = file.table
            self.first_frame[hand][foe_hand][on_board] = first

    def covers(self, Board board not None):
        """Whether the board has the tables' rules."""
        return board.tables.node_count == NODES and board.tables.protect_mills

    def value(self, Board board not None):
        cdef Position pos = board.pos[0]
        if not self.covers(board):
            return None
        cdef int value = self.value_for(board.tables, &pos, pos.side_to_move)
        return None if value == UNKNOWN else value

    def step_values(self, Board board not None):
        """The value after each legal step, for the player who makes it."""
        cdef Position after, pos = board.pos[0]
        cdef int value
        if not self.covers(board):
            return None
        values = {}
        for step in board.legal_steps():
            after = pos
            apply_step(board.tables, &after, step)
            value = self.value_for(board.tables, &after, pos.side_to_move)
            if value == UNKNOWN:
                return None
            values[step] = value
        return values

    cdef bint has(self, Setup setup) noexcept:
        return (
            0 <= setup.hand - setup.foe_hand <= 1
            and popcount(setup.own) + setup.hand <= self.pieces
            and popcount(setup.foe) + setup.foe_hand <= self.pieces
        )

    cdef Address address_of(self, Setup setup) noexcept:
        cdef int on_board = popcount(setup.own)
        cdef Row row = row_of(self.geometry, setup.own)
        cdef NodeSet free = ALL_NODES & ~image(self.geometry, row.symmetry, setup.own)
        cdef size_t bit = <size_t>row.number << (NODES - on_board)
        bit += extract_bits(image(self.geometry, row.symmetry, setup.foe), free)
        cdef Py_ssize_t frame = bit // BLOCK_BITS * (1 if setup.hand else 2)
        frame += self.first_frame[setup.hand][setup.foe_hand][on_board]
        return Address(frame, bit % BLOCK_BITS)

    cdef bint wins(self, Setup setup) except -1:
        """The tables must have the position, unless its mover has too few pieces."""
        if popcount(setup.own) + setup.hand < MIN_PIECES:
            return False
        cdef Address address = self.address_of(setup)
        cdef bytes block = self.cache.get(address.frame)
        return (<const uint8_t*>block)[address.bit // 8] >> (address.bit % 8) & 1

    cdef int turns_to_convert(self, Setup setup) except -1:
        """The distance of a win with both hands empty: the winner's turns until the next capture,
        by either side, or the end.
        """
        cdef Address address = self.address_of(setup)
        cdef bytes block = self.cache.get(address.frame)
        cdef const uint8_t* bits = block
        cdef uint64_t word
        cdef size_t at, rank = 0
        for at in range(address.bit // 64 + 1):
            memcpy(&word, bits + 8 * at, 8)
            rank += popcount(word)
        rank -= popcount(word >> (address.bit % 64))
        return self.cache.get(address.frame + 1)[rank]

    cdef int value_at(self, Setup setup) except FAILED:
        if not self.has(setup):
            return UNKNOWN
        if self.wins(setup):
            return WIN
        cdef Turns turns = turns_from(setup)
        while next_turn(self.geometry, &turns):
            if not self.wins(turns.after):
                return DRAW
        return LOSS

    cdef int value_for(self, const Tables* tables, const Position* pos, int player) except FAILED:
        """Of any position: a finished one, or one with captures owed."""
        cdef Step[MAX_STEPS] captures
        cdef Position after
        cdef int index, value, best = LOSS
        if has_won(tables, pos, 0) or has_won(tables, pos, 1):
            return WIN if has_won(tables, pos, player) else LOSS
        if not pos.captures_owed:
            best = self.value_at(setup_of(pos))
        for index in range(generate_legal(tables, pos, captures) if pos.captures_owed else 0):
            after = pos[0]
            apply_step(tables, &after, captures[index])
            value = self.value_for(tables, &after, pos.side_to_move)
            best = max(best, value)
            if best >= WIN:
                break
        return best if best == UNKNOWN or player == pos.side_to_move else -best
