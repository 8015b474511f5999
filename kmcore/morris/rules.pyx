"""Holds the tables of rules.pxd."""

from kmcore.memory cimport Memory
from kmcore.morris.charting cimport chart


cdef class Rules:
    """The tables for one of topology.py's boards. They never change, so games share them."""

    def __cinit__(self, topology, bint protect_mills):
        cdef Memory memory = Memory(sizeof(Tables))
        self.memory, self.tables = memory, <Tables*>memory.start
        self.topology, self.protect_mills = topology, protect_mills
        chart(self.tables, topology, protect_mills)
