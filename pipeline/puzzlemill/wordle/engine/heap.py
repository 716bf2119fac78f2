"""A binary min-heap over the front of an int64 array. Most queues are dropped long before they are empty."""

from puzzlemill.kernels.jit import Array, inlined, int64, subroutine


@subroutine
def _sink(heap: Array, size: int, place: int) -> None:
    item = heap[place]
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and heap[child + 1] < heap[child]
        if heap[child] >= item:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = item


@inlined
def heapify(heap: Array, size: int) -> None:
    for place in range(size // 2 - 1, -1, -1):
        _sink(heap, size, place)


@inlined
def pop_least(heap: Array, size: int) -> int:
    """The heap is one shorter afterwards."""
    least: int = heap[0]
    heap[0] = heap[size - 1]
    _sink(heap, size - 1, int64(0))
    return least
