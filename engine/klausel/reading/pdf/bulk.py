"""One PDFium call for each of many characters or objects, at a quarter of the cost of pypdfium2's checked calls."""

import ctypes
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import DTypeLike, NDArray

Arguments = Iterable[object]


@cache
def _unchecked(name: str) -> Callable[..., Any]:
    function = getattr(raw, name)
    result = ctypes.c_size_t if hasattr(function.restype, "contents") else function.restype
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)


def handles(addresses: NDArray[np.int64]) -> list[ctypes.c_void_p]:
    return list(map(ctypes.c_void_p, addresses.tolist()))


def results(name: str, *arguments: Arguments, dtype: DTypeLike = np.int64) -> NDArray[Any]:
    """What the function returns for each set of arguments; a pointer as its address."""
    return np.fromiter(map(_unchecked(name), *arguments), dtype)


def outputs(
    name: str, owner: object, items: Sequence[object], dtype: DTypeLike, values: int, *, struct: bool = False
) -> NDArray[Any]:
    """A row for each item: the values that `name([owner,] item, ...)` writes to as many pointers, or to one struct."""
    table = np.zeros((len(items), values), dtype)
    if items:
        memory = ctypes.c_char.from_buffer(table.data)
        pointers = [
            map(ctypes.byref, repeat(memory), range(column * table.itemsize, table.nbytes, values * table.itemsize))
            for column in range(1 if struct else values)
        ]
        results(name, *([] if owner is None else [repeat(owner)]), items, *pointers)
    return table


def wide_text(function: Callable[..., int], *arguments: object) -> str:
    """The result of a function that fills a UTF-16 buffer."""
    size = function(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    function(*arguments, buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
