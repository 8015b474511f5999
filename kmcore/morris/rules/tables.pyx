"""Owns the look-up tables of tables.pxd."""

from kmcore.memory cimport Memory
from kmcore.morris.rules.precompute cimport init_tables


cdef class Rules:
    """The tables for one of topology.py's boards. They are immutable, so games share them."""

    def __cinit__(self, topology, bint protect_mills):
        cdef Memory memory = Memory(sizeof(Tables))
        self.memory, self.tables = memory, <Tables*>memory.start
        self.topology, self.protect_mills = topology, protect_mills
        init_tables(self.tables, topology, protect_mills)
