from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

class Dataset:
    shape: list[int]
    type: str
    medium: Literal["array", "picture", "sound", "table"]
    format: str
    is_stored: bool
    bit_depth: int
    axis: tuple[float, float | None, str]
    no_data: float | None
    columns: list[tuple[str, str]]
    remarks: list[str]
    def storage(self) -> NDArray[np.uint8]: ...

class ReadOptions: ...

def read_options(
    columns: list[str],
    time_columns: list[str] | None,
    time_unit: str | None,
    rate: float | None,
    raw: str | None,
    channels: int,
    iq: bool,
    stored: bool,
    decimal: str | None,
    skipped_lines: int,
    allows_gaps: bool,
    /,
) -> ReadOptions: ...
def read(path: bytes, options: ReadOptions, /) -> Dataset: ...
def write(
    path: bytes,
    values: NDArray[Any],
    levels: int,
    rate: float | None,
    columns: list[str],
    bit_depth: int | None,
    stored: bool,
    rescale: bool,
    /,
) -> int: ...
def kind_of(path: bytes, /) -> Literal["picture", "raster", "sound", "numbers"]: ...
