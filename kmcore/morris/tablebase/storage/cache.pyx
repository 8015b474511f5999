"""A bounded cache of decompressed frames, with second-chance (CLOCK) eviction."""

from bisect import bisect_right
from collections import deque
from itertools import accumulate

cdef enum:
    OVERHEAD = 128  # bytes that Python adds to a cached frame


cdef class FrameCache:
    """The files' frames are numbered in one sequence, and take at most `limit` bytes.

    Threads may share it. The GIL is its lock, since it is released only while a file is read.
    """

    def __cinit__(self, list files not None, Py_ssize_t limit):
        self.files, self.limit = files, limit
        self.first_frames = list(accumulate([file.table.frames for file in files], initial=0))
        self.frames = [None] * self.first_frames[-1]
        self.referenced = bytearray(self.first_frames[-1])
        self.queue = deque()

    cdef bytes get(self, Py_ssize_t number):
        frame = self.frames[number]
        if frame is None:
            return self._load(number)
        self.referenced[number] = True
        return <bytes>frame

    cdef bytes _load(self, Py_ssize_t number):
        cdef Py_ssize_t oldest, file = bisect_right(self.first_frames, number) - 1
        cdef bytes frame = self.files[file].read(number - self.first_frames[file])
        if self.frames[number] is None:  # another thread may have read it meanwhile
            self.frames[number] = frame
            self.queue.append(number)
            self.size += len(frame) + OVERHEAD
        while self.size > self.limit:
            oldest = self.queue.popleft()
            if self.referenced[oldest]:
                self.referenced[oldest] = False
                self.queue.append(oldest)
            else:
                self.size -= len(self.frames[oldest]) + OVERHEAD
                self.frames[oldest] = None
        return frame
