"""Convert between our values and the arrays that a .mat file holds.

MATLAB has no 1-D array, int, list or None. So a file of ours lists, by place (``tr.perf``,
``c{2}``), the Python type of each value that would otherwise come back as another.
"""

import re
from typing import Any

import numpy as np

from nntoolbox.functions.division import memberships
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_array, as_value
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.language.structs import struct
from nntoolbox.language.tables import Table, as_table
from nntoolbox.model.autoencoder import Autoencoder
from nntoolbox.model.network import Network
from nntoolbox.model.saving import autoencoder_from, fields_of, network_from

Types = dict[str, list[Any]]  # ["network"], ["dict"], ["array", "float64", [5]] and the like.

NAME = re.compile(r"[A-Za-z]\w{0,62}", re.ASCII)
FOREIGN = "foreign"  # The type of a variable that another program wrote, before save -append.
NUMERIC = "biufc"
LARGEST_EXACT = 2**53  # Doubles hold every whole number up to here.
# Version 7 of the toolbox may store the parts of a network as objects of these classes.
SUBOBJECTS = ("nnetInput", "nnetLayer", "nnetOutput", "nnetBias", "nnetWeight")
WRAPPERS = ("nnetParam", "nnetSetting")


def _parts(place: str, count: int, brackets: str) -> list[str]:
    """The places of the items of a cell, or of a struct array, column by column."""
    if brackets == "()" and count == 1:
        return [place]
    return [f"{place}{brackets[0]}{k}{brackets[1]}" for k in range(1, count + 1)]


def _objects(items: list[Any], shape: tuple[int, ...]) -> Array:
    return np.fromiter(items, object, len(items)).reshape(shape, order="F")


class Decoder:
    """Reads the values of one file, and collects what it had to leave out."""

    def __init__(self, types: Types | None, keep_classes: bool = False) -> None:
        self.types, self.keep_classes, self.problems = types, keep_classes, list[str]()

    def fields(self, raw: dict[str, Any], prefix: str = "") -> struct:
        """A struct of those values that can be read."""
        values = {name: self._attempt(value, prefix + name) for name, value in raw.items()}
        return struct({name: value for name, value in values.items() if value is not ...})

    def _attempt(self, raw: Any, place: str) -> Any:
        try:
            if self.types and place in self.types:
                return self._typed(raw, place, *self.types[place])
            return self._value(raw, place)
        except (ValueError, TypeError, MemoryError) as error:
            self.problems.append(f"{place} was not loaded: {error}")
            return ...

    def _value(self, raw: Any, place: str) -> Any:
        kind = type(raw).__name__  # scipy and mat-io each have their own classes of these names.
        if isinstance(raw, Exception):
            raise raw
        if raw is None:
            return struct()
        if kind == "MatlabCanonicalEmpty":
            return np.empty((0, 0))
        if kind == "DataFrame":
            return as_table(raw) if self.keep_classes else raw
        if hasattr(raw, "toarray"):
            job = f"A sparse {dimensions(raw.shape)} matrix, made full,"
            require_memory(8.0 * raw.shape[0] * raw.shape[1], job, "Read it with scipy.io.loadmat.")
            raw = raw.toarray()
        if kind == "MatlabFunction":
            raise ValueError("it is a function handle.")
        if classname := getattr(raw, "classname", None):
            return self._object(raw, place, classname)
        if not isinstance(raw, np.ndarray) or raw.dtype.kind not in NUMERIC + "UTVO":
            raise ValueError("it is of a MATLAB class that has no counterpart here.")
        return self._array(raw, place)

    def _array(self, raw: Array, place: str) -> Any:
        if raw.dtype.kind in NUMERIC:
            return (
                as_value(raw.astype(raw.dtype.newbyteorder("=")))
                if self.keep_classes and _has_class(raw)
                else _numbers(raw)
            )
        if raw.dtype.kind == "U":
            return _text(raw)
        if raw.dtype.kind == "T":  # MATLAB's "strings".
            return raw.item() if raw.size == 1 else cell.from_items(raw.astype(object))
        items = raw.ravel(order="F")
        if raw.dtype.names:
            structs = [
                self._as_record(
                    self.fields({name: item[name] for name in raw.dtype.names}, f"{at}.")
                )
                for item, at in zip(items, _parts(place, raw.size, "()"), strict=True)
            ]
            return structs[0] if raw.size == 1 else _objects(structs, raw.shape)
        if raw.size == 1 and items[0] is None:  # A struct with no fields.
            return struct()
        if raw.ndim > 2:
            raise ValueError(f"it is a {dimensions(raw.shape)} cell, and ours have two dimensions.")
        values = list(map(self._item, items, _parts(place, raw.size, "{}")))
        return cell.from_items(_objects(values, raw.shape if raw.ndim == 2 else (0, 0)))

    def _item(self, raw: Any, place: str) -> Any:
        value = self._attempt(raw, place)
        # scipy reads an item that MATLAB never set as 1x0.
        unset = self.types is None and _has_shape(value, (1, 0))
        return np.empty((0, 0)) if value is ... or unset else value

    def _object(self, raw: Any, place: str, classname: str) -> Any:
        if classname not in ("network", "Autoencoder", *SUBOBJECTS, *WRAPPERS):
            raise ValueError(f"it is an object of MATLAB's class {classname}.")
        if isinstance(raw, np.ndarray) and not (raw.size == 1 and raw.dtype.names):
            raise ValueError(f"it is an array of objects of class {classname}.")
        # What cannot be read inside is caches and help texts, which are not worth a warning.
        quiet = Decoder(None)
        if isinstance(raw, np.ndarray):
            fields = quiet._array(np.asarray(raw), place)
        else:
            fields = quiet.fields({k: v for k, v in raw.properties.items() if k != "parameters"})
        if classname in WRAPPERS:
            return vars(fields).get("values", struct())
        fields = vars(fields).get("any", fields)  # Version 9 keeps everything in `any`.
        if classname == "Autoencoder":
            return autoencoder_from(fields, quiet.problems)
        return network_from(fields) if classname == "network" else fields

    def _as_record(self, fields: struct) -> struct:
        """Give a training record of MATLAB's the form of ours, whose histories are 1-D."""
        if self.types is None and "epoch" in fields and "perf" in fields:
            for name, value in vars(fields).items():
                single = name in ("goal", "num_epochs") or name.startswith("best_")
                if isinstance(value, float) and name.endswith(("_epoch", "_epochs")):
                    fields[name] = int(value) if value.is_integer() else value
                elif isinstance(value, float | np.ndarray) and not single:
                    fields[name] = np.ravel(value) if len(np.atleast_2d(value)) <= 1 else value
            parts: list[Any] = [vars(fields).get(f"{name}Ind") for name in ("train", "val", "test")]
            if all(isinstance(part, np.ndarray) and (part >= 1).all() for part in parts):
                numbers = np.concatenate([np.ravel(part) for part in parts])
                if numbers.max(initial=0) == len(numbers):  # Otherwise the count is not known.
                    vars(fields).update(memberships(parts, len(numbers)))
        return fields

    def _typed(self, raw: Any, place: str, kind: str, dtype: str = "", shape: Any = ()) -> Any:
        """The value as it was saved, unless another program has since put something else there."""
        if kind == FOREIGN:
            other = Decoder(None, self.keep_classes)
            other.problems = self.problems
            return other._value(raw, place)
        value = self._value(raw, place)
        if isinstance(value, struct) and kind == "table":
            return Table(vars(value))
        if isinstance(value, struct) and kind == "autoencoder":
            return autoencoder_from(value, self.problems)
        if isinstance(value, struct) and kind in ("network", "dict"):
            return network_from(value) if kind == "network" else vars(value)
        if isinstance(value, cell) and kind in ("list", "tuple"):
            return list(value) if kind == "list" else tuple(value)
        if kind == "none" and _has_shape(value, (0, 0)):
            return None
        stored = raw if type(raw) is np.ndarray and raw.dtype.kind in NUMERIC else as_array(value)
        if not dtype or stored.size != np.prod(shape):
            return value
        with np.errstate(all="ignore"):
            array = stored.astype(dtype, copy=False)
        if array is not stored and not np.array_equal(array, stored, array.dtype.kind in "fc"):
            return value
        array = array.reshape(shape)
        return array.tolist() if kind == "python" else array[()] if kind == "scalar" else array


def _has_shape(value: Any, shape: tuple[int, ...]) -> bool:
    return isinstance(value, np.ndarray) and value.shape == shape


def _has_class(raw: Array) -> bool:
    """Whether a script knows these numbers as other than doubles. It has no 64-bit integers."""
    return raw.dtype.kind in "fiu" and raw.itemsize < 8


def _numbers(raw: Array) -> Any:
    kind = raw.dtype.kind
    exact = kind not in "iu" or raw.itemsize < 8 or abs(raw).max(initial=0) <= LARGEST_EXACT
    if exact and kind != "b":
        raw = np.asarray(raw, complex if kind == "c" else float)
    return raw.item() if raw.size == 1 else raw


def _text(rows: Array) -> Any:
    """A string, or a matrix of characters."""
    if rows.size <= 1:
        return str(rows.item()) if rows.size else ""
    return np.moveaxis(np.ascontiguousarray(rows)[..., None].view("U1"), -1, 1)


class Encoder:
    """Turns values into what scipy writes, and collects their `types`."""

    def __init__(self) -> None:
        self.types: Types = {}

    def fields(self, values: dict[Any, Any], prefix: str = "") -> dict[str, Any]:
        """The variables of a file, or the fields of a struct."""
        for name in values:
            if not (isinstance(name, str) and NAME.fullmatch(name)):
                raise ValueError(
                    f"{prefix}{name} cannot be saved: a name in a .mat file is a letter and then "
                    "up to 62 letters, digits or underscores."
                )
        return {name: self._value(value, prefix + name) for name, value in values.items()}

    def _value(self, value: Any, place: str) -> Any:
        if isinstance(value, str):
            if re.search("[\0\ud800-\udfff]", value):
                raise ValueError(f"{place} cannot be saved: it holds a character that is not text.")
            return str(value)
        if type(value) is float:
            return value
        if isinstance(value, struct):
            if isinstance(value, Table):
                self.types[place] = ["table"]
            return self.fields(vars(value), f"{place}.")
        if isinstance(value, cell):
            return self._cell(list(value), value.shape, place)
        if isinstance(value, Autoencoder):
            self.types[place] = ["autoencoder"]
            return self.fields({name: getattr(value, name) for name in value.STORED}, f"{place}.")
        if isinstance(value, Network | dict):
            self.types[place] = ["dict" if isinstance(value, dict) else "network"]
            return self.fields(value if isinstance(value, dict) else fields_of(value), f"{place}.")
        if value is None:
            self.types[place] = ["none"]
            return np.empty((0, 0))
        if isinstance(value, np.ndarray | np.generic) and not np.ma.isMaskedArray(value):
            return self._array(np.asarray(value), place, isinstance(value, np.generic))
        if (numbers := _python_numbers(value)) is not None:
            self.types[place] = ["python", numbers.dtype.name, numbers.shape]
            whole = numbers.dtype.kind == "i" and abs(numbers).max() <= LARGEST_EXACT
            return np.atleast_2d(numbers.astype(float) if whole else numbers)
        if isinstance(value, list | tuple):
            self.types[place] = ["list" if isinstance(value, list) else "tuple"]
            return self._cell(list(value), (1, len(value)), place)
        raise _unsavable(place, type(value).__name__)

    def _cell(self, items: list[Any], shape: tuple[int, ...], place: str) -> Array:
        return _objects(list(map(self._value, items, _parts(place, len(items), "{}"))), shape)

    def _array(self, array: Array, place: str, scalar: bool) -> Any:
        dtype = array.dtype
        if dtype != np.float64 or array.ndim < 2 or array.size == 1:
            name = dtype.str if dtype.kind == "U" else dtype.name
            self.types[place] = ["scalar" if scalar else "array", name, array.shape]
        array = np.atleast_2d(array)
        if dtype.kind in NUMERIC and dtype.char not in "gG":
            return array
        if dtype == "U1" and array.ndim == 2 and array.size and (array != "").all():
            return np.array(["".join(row) for row in array])
        if dtype.kind not in "UO":
            raise _unsavable(place, f"{dtype.name} array")
        items = array.ravel(order="F").tolist()
        names = {tuple(item) if isinstance(item, struct) else () for item in items}
        if len(names) != 1 or () in names:
            if array.ndim > 2:
                raise _unsavable(place, f"{array.ndim}-D array of text or objects")
            return self._cell(items, array.shape, place)
        rows = [
            tuple(self.fields(vars(item), f"{at}.").values())
            for item, at in zip(items, _parts(place, len(items), "()"), strict=True)
        ]
        return np.array(rows, [(name, object) for name in names.pop()]).reshape(
            array.shape, order="F"
        )


def _python_numbers(value: Any) -> Array | None:
    """The array for a Python number, or for a list of them that stands for a matrix."""
    rows = value if type(value) is list else [value]
    if rows and all(type(row) is list and len(row) == len(rows[0]) for row in rows):
        rows = [item for row in rows for item in row]
    types = set(map(type, rows))
    if types == {int, float}:
        exact = all(type(item) is float or abs(item) <= LARGEST_EXACT for item in rows)
        return np.array(value) if exact else None
    if len(types) == 1 and types <= {bool, int, float, complex}:
        numbers = np.array(value)
        return numbers if numbers.dtype == types.pop() else None
    return None


def _unsavable(place: str, kind: str) -> TypeError:
    return TypeError(
        f"{place} cannot be saved: a .mat file has no place for a {kind}. "
        "It holds numbers, arrays, text, cells, structs and networks."
    )
