"""What `net.IW`, `net.layers` and `net.layerConnect` give: views that write through to the net."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from nntoolbox.language.arrays import Matrix, as_matrix
from nntoolbox.language.cells import EMPTY, blank, cell, locate_inside
from nntoolbox.language.messages import dimensions
from nntoolbox.language.subscripts import one_item
from nntoolbox.model.properties import Part

Place = tuple[int, int]


class Vacancy:
    """Stands for the subobject at a place where nothing is connected, to say so."""

    def __init__(self, label: str, index: Any) -> None:
        vars(self)["_place"] = f"{label}[{str(index).strip('()')}]"

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"{self._place} has no {name}: nothing is connected there.")

    def __setattr__(self, name: str, value: Any) -> None:
        self.__getattr__(name)


class Slots(cell):
    """A cell of fixed size that belongs to a network, which checks what is assigned to it."""

    def __init__(
        self,
        label: str,
        shape: Place,
        items: Mapping[Place, Any],
        assign: Callable[[Place, Any], Any] | None = None,
    ) -> None:
        self._items, self._label, self._assign = blank(*shape), label, assign
        for place, item in items.items():
            self._items[place] = item

    def __getitem__(self, index: Any) -> Any:
        rows, columns = locate_inside(index, self.shape, self._label)
        if not isinstance(rows, int):
            return super().__getitem__(index)
        item = self._items[rows, columns]
        return WeightView.of(EMPTY, Vacancy(self._label, index)) if item is EMPTY else item

    def __eq__(self, other: object) -> bool:
        """Compare names, as in ``net.input.processFcns == ['mapminmax']``."""
        if isinstance(other, list | tuple) and all(isinstance(item, str) for item in self):
            return list(self) == list(other)
        return self is other

    def _one_place(self, index: Any) -> Place:
        place = locate_inside(index, self.shape, self._label)
        if not isinstance(place[0], int):
            raise IndexError(f"Assign to the items of {self._label} one at a time.")
        return place

    def __setitem__(self, index: Any, value: Any) -> None:
        place = self._one_place(index)
        if value is self._items[place]:
            return
        if self._assign is None:
            raise TypeError(
                f"An item of {self._label} cannot be replaced. Set its properties instead; "
                f"print({self._label}[{index}]) lists them."
            )
        self._items[place] = self._assign(place, value)


class Weights(Slots):
    """`net.IW`, `net.LW` or `net.b`. Most uses want one item, so the cell is filled on demand."""

    def __init__(
        self, label: str, shape: Place, parts: Mapping[Place, Any], assign: Callable[..., Any]
    ) -> None:
        self._label, self._shape, self._put = label, shape, assign
        self._held = {place: (part._values, part) for place, part in parts.items()}

    @functools.cached_property
    def _items(self) -> NDArray[np.object_]:  # type: ignore[override]
        items = blank(*self._shape)
        for place, held in self._held.items():
            items[place] = WeightView.of(*held)
        return items

    @property
    def shape(self) -> Place:
        """Rows and columns."""
        return self._shape

    def __getitem__(self, index: Any) -> Any:
        if (place := one_item(index, self._shape)) in self._held:
            return WeightView.of(*self._held[place])  # type: ignore[index]
        return super().__getitem__(index)

    def __setitem__(self, index: Any, value: Any) -> None:
        place = self._one_place(index)
        if part := self._put(place, value):
            self._held[place] = part._values, part
            vars(self).pop("_items", None)


class Names(Slots):
    """A row of names that belongs to a network, and that grows as any cell does."""

    def __init__(self, net: Part, name: str, names: Sequence[str]) -> None:
        super().__init__(f"net.{name}", (1, len(names)), {(0, k): n for k, n in enumerate(names)})
        self._net, self._name = net, name

    def __setitem__(self, index: Any, value: Any) -> None:
        names = self.copy()
        names[index] = value
        setattr(self._net, self._name, names)
        self._items = names.items


class Connections(NDArrayOperatorsMixin):
    """A matrix of true and false, indexed from 1 like the weights that it switches on and off."""

    def __init__(self, net: Part, name: str, values: NDArray[np.bool_]) -> None:
        self._net, self._name, self._values = net, name, values
        self.shape = values.shape

    def __getitem__(self, index: Any) -> Any:
        found = self._values[locate_inside(index, self.shape, f"net.{self._name}")]
        return found if found.ndim else bool(found)

    def __setitem__(self, index: Any, value: Any) -> None:
        place = locate_inside(index, self.shape, f"net.{self._name}")
        values, given = self._values.copy(), as_matrix(value, f"net.{self._name}")
        if given.size not in (1, values[place].size):
            raise ValueError(f"These indices name {values[place].size} items, not {given.size}.")
        values[place] = given.reshape(values[place].shape if given.size > 1 else (), order="F")
        setattr(self._net, self._name, values)
        self._values = values

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[Any]:
        return np.array(self._values, dtype)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        return getattr(ufunc, method)(*map(np.asarray, inputs), **options)

    def __len__(self) -> int:
        return self._values.size

    def __iter__(self) -> Iterator[bool]:
        return iter(self._values.ravel(order="F").tolist())

    def __reversed__(self) -> Iterator[bool]:
        return reversed(list(self))

    def __repr__(self) -> str:
        return "[" + "; ".join(" ".join(map(str, row)) for row in self._values.astype(int)) + "]"


def read_connections(value: Any, shape: Place, argument: str) -> list[Place]:
    """The places at which a new value for a connection matrix is true."""
    matrix = as_matrix(value, argument)
    if 1 in shape and 1 in matrix.shape and matrix.size == shape[0] * shape[1]:
        matrix = matrix.reshape(shape)  # One flag for each layer can mean only one thing.
    if matrix.shape != shape and (matrix.size or shape[0] * shape[1]):
        raise ValueError(
            f"{argument} must be {dimensions(shape)}, not {dimensions(matrix.shape)}. "
            "Its size follows net.numLayers and net.numInputs, so set those first."
        )
    return [(i, j) for i, j in np.argwhere(matrix).tolist()]


def _out_of_place(operator: str) -> Callable[..., Any]:
    return lambda self, other: getattr(np.asarray(self), operator)(other)


class WeightView(np.ndarray):
    """A weight matrix or bias, read-only, that also answers for its subobject's properties.

    Manuals write ``net.LW{2,1}.initFcn`` for ``net.layerWeights{2,1}.initFcn``. Whatever is
    computed from the view is a plain array, with no link to the network.
    """

    @staticmethod
    def of(values: Matrix, owner: Part | Vacancy) -> "WeightView":
        """View the read-only `values` of `owner`."""
        view = values.view(WeightView)
        vars(view)["_owner"] = owner
        return view

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "_owner" not in vars(self):
            raise AttributeError(f"This array has no attribute {name!r}.")
        return getattr(self._owner, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if hasattr(np.ndarray, name):
            super().__setattr__(name, value)
        else:
            setattr(self._owner, name, value)

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        if not self.flags.writeable:
            raise ValueError(
                "A network's weights cannot be edited in place. Copy, edit and assign:\n"
                "W = net.IW[1, 1].copy();  W[0, 0] = 5;  net.IW[1, 1] = W"
            )
        np.asarray(self)[index] = value

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()] if return_scalar else np.asarray(array)

    def copy(self, order: Any = "C") -> Any:
        """A plain array that can be edited."""
        return np.array(self, order=order)

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self.copy().__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    __iadd__ = _out_of_place("__add__")
    __isub__ = _out_of_place("__sub__")
    __imul__ = _out_of_place("__mul__")
    __itruediv__ = _out_of_place("__truediv__")
    __ipow__ = _out_of_place("__pow__")
    __imatmul__ = _out_of_place("__matmul__")
