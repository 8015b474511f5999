"""The interface to the builds of kernel.pyx. Nothing in it depends on their bitboards' width."""

cdef enum:
    MIN_SIZE_BITS = 21  # an entry leaves 16 bits of its key to the index of its bucket
    MAX_SIZE_BITS = 36
    DEFAULT_SIZE_BITS = 22  # 4 MiB: a larger table loses more in cache misses than it saves


cdef class TranspositionTable:
    """An empty table of 2 ** `size_bits` bytes, for kernels of one width."""

    def __cinit__(self, int size_bits=DEFAULT_SIZE_BITS):
        if not MIN_SIZE_BITS <= size_bits <= MAX_SIZE_BITS:
            raise ValueError(f"a table can't have 2 ** {size_bits} bytes")
        self.memory = Memory(<size_t>1 << size_bits)


cdef class BaseKernel:
    """Proves and evaluates positions on one size of board, within one budget."""

    def __cinit__(
        self,
        int rows,
        int cols,
        Budget budget not None,
        TranspositionTable table not None,
        Network network not None,
    ):
        self.budget, self.table, self.network = budget, table, network

    cdef bint reaches(self, Wide free, int target) noexcept nogil:
        """Whether the mover can take `target` boxes."""

    cdef int step_reaching(self, Wide free, int target) noexcept nogil:
        """A step by which the mover takes `target` boxes, given that there is one."""

    cdef Bounds known_bounds(self, Wide free) noexcept nogil:
        """What is proven without a search."""

    cdef float evaluate(self, Wide free, float* by_edge) noexcept nogil:
        """The network's estimate of the mover's margin, and in `by_edge` of each move's."""
