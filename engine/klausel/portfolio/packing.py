"""Keeps large values as bytes. As objects, thousands of reports would stall the window at every garbage collection."""

import pickle
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar, cast, overload

Content = TypeVar("Content")


@dataclass(frozen=True)
class Packed(Generic[Content]):
    """Passes only between Klausel's own processes, and is never written to a file."""

    data: bytes

    def unpack(self) -> Content:
        return cast("Content", pickle.loads(zlib.decompress(self.data)))


def pack(content: Content) -> Packed[Content]:
    return Packed(zlib.compress(pickle.dumps(content), 1))


class PackedList(Sequence[Content]):
    """Unpacks when it is first read, which should be in a worker."""

    def __init__(self, items: Sequence[Packed[Content]]) -> None:
        self._items = items

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, index: int) -> Content: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Content]: ...
    def __getitem__(self, index: int | slice) -> Content | Sequence[Content]:
        return self._unpacked[index]

    @cached_property
    def _unpacked(self) -> list[Content]:
        return [item.unpack() for item in self._items]
