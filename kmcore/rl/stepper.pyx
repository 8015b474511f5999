"""Translates between a board's steps and actions. Compiled, since rollouts do little else."""

cimport cython
from cpython.number cimport PyNumber_Index
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memset

from kmcore.bits cimport lsb64

cdef enum:
    MAX_ACTIONS = 640
    MAX_STEP_CODES = 1 << 14
    WORDS = MAX_ACTIONS // 64
    NONE = -1


@cython.final
cdef class ActionTable:
    """Gives each step its one action, or its two: a lift, and then a drop."""

    cdef readonly int size
    cdef readonly dict actions  # by step
    cdef dict steps  # by action, or by the pair of them
    cdef list numbers  # each action as a Python object, so that listing them allocates nothing
    cdef int16_t[MAX_STEP_CODES] first, second

    def __cinit__(self, int size, dict actions not None):
        if size > MAX_ACTIONS:
            raise ValueError(f"a table has at most {MAX_ACTIONS} actions")
        self.size, self.actions, self.steps, self.numbers = size, actions, {}, list(range(size))
        for step, parts in actions.items():
            if not (0 <= step < MAX_STEP_CODES and 0 <= min(parts) <= max(parts) < size):
                raise ValueError(f"step {step} or its actions are out of range")
            self.first[step], self.second[step] = parts[0], parts[1] if len(parts) > 1 else NONE
            self.steps[parts if len(parts) > 1 else parts[0]] = step


cdef class Stepper:
    """Plays a game in place. A lift is forgotten if the game is changed by other means."""

    cdef readonly object game
    cdef readonly ActionTable table
    cdef object legal_steps, push
    cdef list history  # the game's steps
    cdef int lift
    cdef Py_ssize_t lifted_after  # so many steps

    def __init__(self, game, ActionTable table not None):
        self.game, self.table, self.lift = game, table, NONE
        self.legal_steps, self.push = game._board.legal_steps, game._board.push
        self.history = game._steps

    @property
    def lifted(self):
        """The action that began a step which is still to be finished, or None."""
        if self.lift != NONE and len(self.history) != self.lifted_after:
            self.lift = NONE
        return None if self.lift == NONE else self.lift

    def legal(self):
        """The legal actions, in ascending order. There are none once the game is over."""
        cdef uint64_t[WORDS] found
        cdef list steps = self.legal_steps(), actions = []
        cdef int code, action, word
        cdef bint is_lifted = self.lift != NONE and self.lifted is not None
        memset(found, 0, sizeof(found))
        for step in steps:
            code = <int>step % <unsigned>MAX_STEP_CODES
            action = self.table.first[code]
            if is_lifted:
                action = self.table.second[code] if action == self.lift else NONE
            if action != NONE:
                found[action >> 6] |= <uint64_t>1 << (action & 63)
        for word in range(WORDS):
            while found[word]:
                actions.append(self.table.numbers[64 * word + lsb64(found[word])])
                found[word] &= found[word] - 1
        if is_lifted and not actions:
            self.lift = NONE
            return self.legal()
        return actions

    def apply(self, action):
        """Make a legal action. Any other is a ValueError, and changes nothing."""
        cdef bint is_lifted = self.lift != NONE and self.lifted is not None
        action = PyNumber_Index(action)
        step = self.table.steps.get((self.lift, action) if is_lifted else action)
        if step is not None and self.push(step):
            self.history.append(step)
            self.lift = NONE
        elif step is None and not is_lifted and action in self.legal():
            self.lift, self.lifted_after = action, len(self.history)
        else:
            raise ValueError(f"action {action} is not legal now")
