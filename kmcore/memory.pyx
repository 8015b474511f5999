"""Memory for transposition tables: anonymous mappings, on transparent huge pages."""

from posix.mman cimport MAP_ANONYMOUS, MAP_FAILED, MAP_PRIVATE, PROT_READ, PROT_WRITE, mmap, munmap


cdef extern from * nogil:
    """
    #include <sys/mman.h>
    #ifdef MADV_HUGEPAGE
    #define km_advise_huge_pages(start, size) madvise(start, size, MADV_HUGEPAGE)
    #else
    #define km_advise_huge_pages(start, size)
    #endif
    """
    void advise_huge_pages "km_advise_huge_pages" (void* start, size_t size)


cdef class Memory:
    """A zeroed, page-aligned block. Pages are committed on first touch."""

    def __cinit__(self, size_t size):
        cdef void* start = mmap(
            NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0
        )
        if start == MAP_FAILED:
            raise MemoryError(f"no room for a table of {size} bytes")
        # Tables are probed at random, so small pages would miss the TLB on nearly every probe.
        advise_huge_pages(start, size)
        self.start = start
        self.size = size

    def __dealloc__(self):
        if self.start != NULL:
            munmap(self.start, self.size)
