"""Objects for compiled code: mirrors that have some of a Python object's fields, and methods."""

from collections.abc import Callable, Iterator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.experimental import structref
from numba.extending import intrinsic, overload_method

from nntoolbox.engine.compiled.jit import OPTIONS, Entry, Function, define, type_of
from nntoolbox.engine.compiled.memory import borrowed


class Mirror:
    """A mirror that is yet to be made: a subclass of `MirrorType`, and its fields."""

    def __init__(self, kind: type, **fields: Any) -> None:
        self.fields = fields
        self.type: Any = kind(
            [(name, getattr(each, "type", None) or type_of(each)) for name, each in fields.items()]
        )

    def leaves(self) -> Iterator[Any]:
        """The values of its fields, and of those of the mirrors in them."""
        for each in self.fields.values():
            yield from each.leaves() if isinstance(each, Mirror) else [each]


class MirrorType(types.StructRef):
    """Each subclass has its own methods. It must lie at the top of a module, to be cached."""

    def __init_subclass__(cls) -> None:
        structref.register(cls)

    @classmethod
    def method(cls, function: Function) -> Function:
        """Make `function` a method, as it is written."""

        def choose(*kinds: Any) -> Function:
            return function

        vars(choose)["__wrapped__"] = function  # numba compares their parameters.
        overload_method(cls, function.__name__, jit_options=OPTIONS)(choose)
        return function


_entries: dict[Any, Entry] = {}


def prepared(statement: str, names: dict[str, Any], **mirrors: Mirror) -> Callable[[], Any]:
    """Compile `statement`, which uses `names` and these mirrors, and give a way to run it."""
    lines, kinds = ["def run(leaves):", "    leaf = borrowed(leaves)"], {}
    leaves = tuple(leaf for mirror in mirrors.values() for leaf in mirror.leaves())
    places = iter(range(len(leaves)))

    def make(name: str, mirror: Mirror) -> str:
        kinds[f"{name}_type"] = mirror.type
        lines.append(f"    {name} = new({name}_type)")
        for field, each in mirror.fields.items():
            is_mirror = isinstance(each, Mirror)
            value = make(f"{name}_{field}", each) if is_mirror else f"leaf[{next(places)}]"
            lines.append(f"    {name}.{field} = {value}")
        return name

    for name, mirror in mirrors.items():
        make(name, mirror)
    lines.append(f"    {statement}")
    if (key := tuple(lines)) not in _entries:
        tools = {"new": structref.new, "borrowed": borrowed}
        _entries[key] = Entry(define(lines, names | kinds | tools))
    _entries[key].prepare(leaves)
    return lambda: _entries[key](leaves)


@intrinsic
def call_python(context: Any, address: Any) -> Any:
    """Call the Python function whose `id` this is. It takes nothing, and gives a whole number."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        result = python.call_function_objargs(builder.inttoptr(args[0], python.pyobj), ())
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
            python.gil_release(lock)
            context.call_conv.return_exc(builder)
        number = python.number_as_ssize_t(result)
        python.decref(result)
        python.gil_release(lock)
        return number

    return types.intp(types.intp), code
