"""Packs solved values into the fields that probe.pyx reads."""

from libc.stdint cimport int64_t, uint8_t, uint32_t

from kmcore.dots.book.border_classes cimport next_combination
from kmcore.dots.book.probe cimport VALUE_BITS, Book
from kmcore.dots.rules.bitboard cimport Edges, valences_of

from kmcore.dots.book import probe


def pack_entries(const uint8_t[::1] values not None):
    cdef bytearray entries = bytearray((len(values) * VALUE_BITS + 7) // 8)
    cdef Py_ssize_t index
    for index in range(len(values)):
        if values[index] >> VALUE_BITS:
            raise ValueError(f"{values[index]} boxes don't fit an entry")
        write_field(entries, index, VALUE_BITS, values[index])
    return bytes(entries)


def pack_residuals(Book book not None, const uint8_t[::1] values not None):
    """The first ply that `book` lacks, from the values of its positions."""
    cdef int bits = probe.RESIDUAL_BITS[len(book.residuals)], residual
    cdef int drawn = book.depth + len(book.residuals) + 1
    cdef bytearray fields = bytearray((len(values) * bits + 7) // 8)
    cdef int64_t index = 0
    cdef uint32_t inner
    cdef Edges free, off_border
    for border in book.classes.borders:
        if not 0 <= drawn - border.bit_count() <= book.classes.inner_count:
            continue
        inner, off_border = (1 << drawn - border.bit_count()) - 1, book.classes.grid.edges ^ border
        while inner >> book.classes.inner_count == 0:
            free = off_border ^ book.classes.inner_edges_of(inner)
            if not valences_of(&book.classes.grid, free).capturable:
                residual = values[index] - book.bound_by_parents(free)
                write_field(fields, index, bits, min(residual, (1 << bits) - 1))
            inner, index = next_combination(inner), index + 1
    return bytes(fields)


cdef inline void write_field(bytearray fields, int64_t index, int bits, int value) except *:
    fields[index * bits // 8] |= value << index * bits % 8
