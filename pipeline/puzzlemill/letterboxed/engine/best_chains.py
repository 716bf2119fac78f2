"""The best N chains seen so far, in a heap with the worst on top. Of equal costs, the earlier is better."""

from puzzlemill.kernels.jit import Array, inlined, int64, subroutine

# A row of the heap: these two, then the chain's words.
COST, ARRIVAL, WORDS = range(3)


@inlined
def _is_worse(heap: Array, one: int, other: int) -> bool:
    worse: bool = (heap[one, COST], heap[one, ARRIVAL]) > (heap[other, COST], heap[other, ARRIVAL])
    return worse


@inlined
def _swap(heap: Array, one: int, other: int) -> None:
    for column in range(heap.shape[1]):
        heap[one, column], heap[other, column] = heap[other, column], heap[one, column]


@subroutine
def sink(heap: Array, size: int, place: int) -> None:
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and _is_worse(heap, child + 1, child)
        if not _is_worse(heap, child, place):
            return
        _swap(heap, child, place)
        place = child


@subroutine
def heapify(heap: Array, size: int) -> None:
    for place in range(size // 2 - 1, -1, -1):
        sink(heap, size, place)


@subroutine
def sort_best_first(heap: Array, size: int) -> None:
    heapify(heap, size)
    for last in range(size - 1, 0, -1):
        _swap(heap, int64(0), last)
        sink(heap, last, int64(0))
