"""The command's readers and writers: tables, sound, pictures, stacks, radio captures and arrays."""

import dataclasses
import math
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._native import Error

__all__ = ["Data", "Note", "read", "write"]

_Path = str | os.PathLike[str]
_Columns = str | int | Sequence[str | int]

_KEYWORDS = {"--column": "columns", "--time-column": "time_column", "--time-unit": "time_unit"}
_KEYWORDS |= {"--rate": "rate", "--raw": "raw", "--decimal": "decimal"}
_OPTION = re.compile("|".join(_KEYWORDS))


class Note(UserWarning):
    """Tells what was assumed, left out, interpolated or clipped."""


@dataclasses.dataclass(frozen=True, eq=False)
class Data:
    """What a file holds. `numpy.asarray` gives its `values`."""

    values: NDArray[Any]
    """(frames[, channels]) of a sound or a table, and ([pages, ]rows, columns[, channels]) of a picture."""
    medium: Literal["array", "picture", "sound", "table"]
    format: str
    rate: float | None
    """Frames in one `axis_unit`, if the file tells."""
    start: float | None
    """Where the first frame lies on the axis, if the file tells."""
    axis_unit: str | None
    """For example "s", "year" or "mm"; None without a rate."""
    columns: tuple[str, ...]
    """The names of a table's columns, and their `units`; empty if it has none."""
    units: tuple[str, ...]
    no_data: float | None
    """The value by which a map marks missing data."""
    notes: tuple[str, ...]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)


def read(
    path: _Path,
    *,
    columns: _Columns = (),
    time_column: _Columns | bool = True,
    time_unit: str | None = None,
    rate: float | None = None,
    iq: bool = False,
    stored: bool = False,
    raw: str | None = None,
    channels: int = 1,
    decimal: Literal["point", "comma"] | None = None,
    skip_lines: int = 0,
    gaps: bool = False,
) -> Data:
    """Reads a file of any format that the command reads, as the command does with the options of these names.

    Pictures come as floats in 0..1, and sound in -1..1, unless `stored` keeps their integers. `columns` are
    names, or numbers from 1; of a .npz or a .mat it is the name of one array. A table's time is found and
    left out of the values; `time_column` names it, and `False` takes the table for a grid. With `gaps`, empty
    cells become NaN. Each note is also a `Note` warning. Raises `argand.Error` for a file that cannot be
    read.
    """
    from . import _io  # It loads the libraries of all formats.

    if rate is not None and not 0 < rate < math.inf:
        raise ValueError(f"the rate must be above 0, not {rate}")
    times = ([] if time_column else None) if isinstance(time_column, bool) else _names(time_column)
    options = _io.read_options(
        _names(columns), times, time_unit, rate, raw, channels, iq, stored, decimal, skip_lines, gaps
    )
    with _errors_in_keywords():
        found = _io.read(os.fsencode(path), options)
    values = found.storage().view(found.type).reshape(found.shape)
    if found.is_stored and found.medium == "sound" and values.dtype.kind == "f":
        values = values.astype(np.int16 if found.bit_depth <= 16 else np.int32)
    notes = tuple(_in_keywords(remark) for remark in found.remarks)
    for note in notes:
        warnings.warn(note, Note, stacklevel=2)
    found_rate, start, unit = found.axis
    return Data(
        values=values,
        medium=found.medium,
        format=found.format,
        rate=found_rate or None,
        start=start,
        axis_unit=unit if found_rate else None,
        columns=tuple(name for name, _ in found.columns),
        units=tuple(unit for _, unit in found.columns),
        no_data=found.no_data,
        notes=notes,
    )


def write(
    path: _Path,
    values: ArrayLike,
    *,
    rate: float | None = None,
    columns: Sequence[str] = (),
    bit_depth: int | None = None,
    rescale: bool = False,
) -> None:
    """Writes .npy, .csv, .png, .jpg, .tif, .exr, .wav or .flac, by the name's ending, whole or not at all.

    Floats span 0..1 in a PNG or a JPEG and -1..1 in a sound, and any range in a TIFF or an OpenEXR; `rescale`
    stretches them to fit, and a `Note` warns of any that are clipped. Integers keep their values there, and
    become doubles in a .npy. A sound needs a `rate`, in Hz, and a table with one gets a column of seconds.
    `columns` are the names in a table.
    """
    from . import _io

    array, name = np.asarray(values), os.fsencode(path)
    if array.dtype.kind not in "biufc" or array.size == 0 or array.ndim == 0:
        raise ValueError(f"an array of shape {array.shape} and type {array.dtype} holds no numbers to write")
    if rate is not None and not 0 < rate < math.inf:
        raise ValueError(f"the rate must be above 0, not {rate}")
    if columns and len(columns) != (array.shape[1] if array.ndim > 1 else 1):
        raise ValueError(f"{len(columns)} names do not fit the columns of an array of shape {array.shape}")
    is_integer = array.dtype.kind in "iu"
    levels = _levels(array, _io.kind_of(name)) if is_integer else 0
    is_narrow = array.dtype.itemsize <= (8 if array.dtype.kind == "c" else 4) and not is_integer
    precision = ("F" if is_narrow else "D") if array.dtype.kind == "c" else "f" if is_narrow else "d"
    floats = np.require(array, precision, ["C_CONTIGUOUS", "ALIGNED"])
    clipped = _io.write(name, floats, levels, rate, list(columns), bit_depth, is_integer, rescale)
    if clipped:
        warnings.warn(
            f"{clipped} of {array.size} samples were clipped; rescale fits them in", Note, stacklevel=2
        )


def _levels(integers: NDArray[Any], kind: str) -> int:
    """The bits that a file needs for them, or 0 for floats."""
    lowest, highest = int(integers.min()), int(integers.max())
    if kind == "sound":
        return 16 if lowest >= -(2**15) and highest < 2**15 else 24
    if kind == "numbers" or (kind == "raster" and (lowest < 0 or highest >= 2**16)):
        return 0
    return 16 if integers.dtype.itemsize == 2 or highest >= 2**8 else 8


def _names(columns: _Columns) -> list[str]:
    return [str(columns)] if isinstance(columns, str | int) else [str(column) for column in columns]


def _in_keywords(message: str) -> str:
    """The readers name the command's options."""
    return _OPTION.sub(lambda option: f"`{_KEYWORDS[option[0]]}`", message)


@contextmanager
def _errors_in_keywords() -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise Error(_in_keywords(str(error))) from None
