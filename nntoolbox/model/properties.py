"""How the network and its subobjects behave as MATLAB objects."""

import copy
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from nntoolbox.functions.registry import Registry
from nntoolbox.language.arrays import is_absent
from nntoolbox.language.messages import suggestion
from nntoolbox.language.structs import listing, struct, summary
from nntoolbox.model.parameters import Parameters

Value = TypeVar("Value")


class setting(Generic[Value]):
    """A stored property: `read` checks each new value, and then the owner hears of the change."""

    def __init__(self, read: Callable[[Any, str], Value], default: Value) -> None:
        self.read, self.default = read, default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __set__(self, part: "Part", value: Any) -> None:
        part._commit(self.name, self.read(value, f"{part._label}.{self.name}"))

    if TYPE_CHECKING:  # At run time Python reads the instance's dict, which is faster.

        def __get__(self, part: Any, owner: Any) -> Value: ...


class parameters(setting[Value]):
    """The property that holds the parameters of a function, such as `trainParam`.

    Copies of a network share the ones in `kept`. Whoever asks for them gets a private copy, which
    from then on stands under the property's own name.
    """

    def __init__(self, kind: type[Value], **fields: Any) -> None:
        self.default, self._fields = kind, fields  # type: ignore[assignment]

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.kept = name, _kept(name)
        self.default = self.default(name, self._fields)  # type: ignore[operator]

    def __get__(self, part: Any, owner: Any = None) -> Value:
        if part is None:
            return self  # type: ignore[return-value]
        state = vars(part)
        if self.name not in state:
            state.setdefault(self.name, state.get(self.kept, self.default)._copy())
        return state[self.name]

    def __set__(self, part: "Part", value: Any) -> None:
        vars(part)[self.name] = getattr(part, self.name)._replaced(value)


def _kept(name: str) -> str:
    return f"_kept_{name}"


def as_string(value: Any, argument: str) -> str:
    """Read a string."""
    if not isinstance(value, str):
        raise TypeError(f"{argument} must be a string, but it is of type {type(value).__name__}.")
    return value


def optional(registry: Registry[Any]) -> Callable[[Any, str], str]:
    """Read the name of a registered function, or '' for none."""
    return lambda value, argument: "" if is_absent(value) else registry.name_of(value, argument)


def choices(kind: str, *names: str) -> Registry[str]:
    """A registry of names that stand for no function of their own."""
    registry: Registry[str] = Registry(kind)
    registry.update(zip(names, names, strict=True))
    return registry


class Part:
    """An object whose properties match in any letter case, and that has no others."""

    _label: str  # How a user would name it: "net.layers[2]".
    _spelling: ClassVar[dict[str, str]]
    _initial: ClassVar[dict[str, Any]]
    _plain: ClassVar[dict[str, Any]]  # The same, without those that hold parameters.
    _changeable: ClassVar[set[str]]  # What a user may be holding, and may change in place.

    def __init_subclass__(cls) -> None:
        members = {name: m for base in cls.__mro__[::-1] for name, m in vars(base).items()}
        public = {name: m for name, m in members.items() if not name.startswith("_")}
        properties = [name for name, m in public.items() if isinstance(m, setting | property)]
        cls._spelling = {name.lower(): name for name in properties}
        cls._initial = {name: m.default for name, m in public.items() if isinstance(m, setting)}
        cls._changeable = {n for n, m in public.items() if isinstance(m, parameters)}
        cls._plain = {n: value for n, value in cls._initial.items() if n not in cls._changeable}
        cls._changeable |= {"_userdata", "_params"}

    def __init__(self, label: str) -> None:
        vars(self).update(self._plain, _label=label)

    def _twin(self, net: Any = None) -> Self:
        """A copy, for the network `net`, that shares only what is never changed in place."""
        state = self.__dict__.copy()
        state["_net"] = net
        for name in state.keys() & self._changeable:
            if name == "_userdata":
                state[name] = copy.deepcopy(state[name])
            elif name == "_params":
                state["_kept_params"] = tuple(param._copy() for param in state.pop(name))
            else:
                state[_kept(name)] = state.pop(name)._copy()
        twin = object.__new__(type(self))
        object.__setattr__(twin, "__dict__", state)
        return twin

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        for name, value in state.items():  # pickle forgets that an array was read-only.
            if isinstance(value, np.ndarray) and name != "_userdata":
                frozen(value)

    @property
    def userdata(self) -> Any:
        """Anything that the user wants to keep here."""
        return vars(self).setdefault("_userdata", struct(note="Keep anything of your own here."))

    @userdata.setter
    def userdata(self, value: Any) -> None:
        self._userdata = value

    def _commit(self, name: str, value: Any) -> None:
        """Store a checked value and carry out its side effects; if those fail, change nothing."""
        state = vars(self)
        before = dict(state)
        state[name] = value
        try:
            self._changed(name)
        except Exception:
            state.update(before)
            raise

    def _changed(self, name: str) -> None:
        """Carry out the side effects of setting `name`."""
        raise NotImplementedError

    def _reset(self, name: str, defaults: Any) -> None:
        """Give the parameters in property `name` these defaults."""
        kind: type[Parameters] = type(self._initial[name])
        vars(self)[_kept(name)] = kind(name, defaults)
        vars(self).pop(name, None)

    def _spelt(self, name: str) -> str:
        if name.lower() not in self._spelling:
            hint = suggestion(name, self._spelling.values())
            label = vars(self).get("_label", "It")
            raise AttributeError(f"{label} has no property {name!r}.{hint}")
        return self._spelling[name.lower()]

    if not TYPE_CHECKING:  # Let type checkers flag a misspelt name too.

        def __getattr__(self, name: str) -> Any:
            return object.__getattribute__(self, name if name[:1] == "_" else self._spelt(name))

        def __setattr__(self, name: str, value: Any) -> None:
            if name[:1] != "_":
                name = self._spelt(name)
                if getattr(getattr(type(self), name), "fset", True) is None:
                    raise AttributeError(
                        f"{self._label}.{name} is read-only: it follows from other properties."
                    )
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        return listing({name: self._shown(name) for name in sorted(self._spelling.values())})

    def _shown(self, name: str) -> str:
        """One property, on one line."""
        value = getattr(self, name)
        if name.endswith(("Connect", "Fcns")):
            return repr(value)
        if isinstance(value, struct):
            return ", ".join(f".{field}" for field in value) or "(none)"
        if name == "size":
            return summary(np.array(value))
        return "(none)" if isinstance(value, str) and not value else summary(value)


class Subobject(Part):
    """A part of one network, which it tells of every change."""

    def __init__(self, net: Any, label: str) -> None:
        super().__init__(label)
        self._net = net

    def _changed(self, name: str) -> None:
        self._net._restructure()


def frozen(array: Any) -> Any:
    """Make an array read-only, so that copies of a network can share it."""
    array.setflags(write=False)
    return array
