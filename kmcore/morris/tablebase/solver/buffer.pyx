"""The memory of a table, which Python reads and writes through a memoryview."""

from cpython.buffer cimport PyBuffer_FillInfo
from libc.stdint cimport uint64_t

from kmcore.bits cimport popcount


cdef class Buffer(Memory):
    def __getbuffer__(self, Py_buffer* view, int flags):
        PyBuffer_FillInfo(view, self, self.start, self.size, False, flags)

    def view(self):
        return memoryview(self)

    def count_ones(self, size_t start, size_t stop):
        """The set bits in a range of bytes, which must be whole words."""
        if start % 8 or stop % 8 or not start <= stop <= self.size:
            raise ValueError(f"{start} to {stop} is no range of this buffer's words")
        cdef size_t word, ones = 0
        with nogil:
            for word in range(start // 8, stop // 8):
                ones += popcount((<const uint64_t*>self.start)[word])
        return ones
