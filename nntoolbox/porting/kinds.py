"""What is known of a value before the script runs, which decides where plain Python will do."""

from collections.abc import Sequence
from enum import Enum, auto


class Kind(Enum):
    """A promise about a value. An array has at most two dimensions unless it is `ANY`."""

    UNSET = auto()  # Nothing may read it yet, so it fits every promise.
    SMALL = auto()  # A Python int, so small that products of two are exact as doubles.
    WHOLE = auto()  # A number that may be a Python int, which never rounds or overflows.
    NUMBER = auto()  # One double.
    SHAPE = auto()  # Two doubles, such as the size of a matrix.
    ARRAY = auto()  # One double, or a numpy array of them.
    TRUTH = auto()  # One logical.
    MASK = auto()  # One logical, or a numpy array of them.
    TEXT = auto()
    CELL = auto()
    STRUCT = auto()
    STRUCTS = auto()
    NETWORK = auto()
    HANDLE = auto()
    GRAPHICS = auto()  # Figures, axes, or what is drawn in them.
    ANY = auto()


INTEGERS = {Kind.SMALL, Kind.WHOLE}
SCALARS = INTEGERS | {Kind.NUMBER}
DOUBLES = SCALARS | {Kind.SHAPE, Kind.ARRAY}
LOGICALS = {Kind.TRUTH, Kind.MASK}
MATRICES = DOUBLES | LOGICALS
IMMUTABLE = SCALARS | {Kind.TRUTH, Kind.TEXT, Kind.HANDLE}


def either(a: Kind, b: Kind) -> Kind:
    """The promise that holds for a value of kind `a` or of kind `b`."""
    kinds = {a, b} - {Kind.UNSET}
    if len(kinds) < 2:
        return kinds.pop() if kinds else Kind.UNSET
    for group, kind in (
        (SCALARS, Kind.WHOLE),
        (DOUBLES, Kind.ARRAY),
        (LOGICALS, Kind.MASK),
        ({Kind.STRUCT, Kind.STRUCTS}, Kind.STRUCTS),
    ):
        if kinds <= group:
            return kind
    return Kind.ANY


def elementwise(kinds: Sequence[Kind], *, logical: bool = False) -> Kind:
    """The kind that arithmetic, or a comparison, makes of these operands."""
    if set(kinds) <= SCALARS | {Kind.TRUTH}:
        return Kind.TRUTH if logical else Kind.NUMBER
    if set(kinds) <= MATRICES | {Kind.TEXT}:
        return Kind.MASK if logical else Kind.ARRAY
    return Kind.ANY


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


ALWAYS = {
    Kind.NUMBER: _names(
        "numel length ndims nnz norm det rank trace toc cputime etime realmax realmin exist "
        "mse mae sse msereg sumsqr perform maxlinlr"
    ),
    Kind.TRUTH: _names(
        "isempty isscalar isvector isrow iscolumn ismatrix isequal ischar iscell isstruct "
        "isnumeric islogical isa feof"
    ),
    Kind.ARRAY: _names(
        "linspace logspace eye randperm rands csvread dlmread xlsread corrcoef cov corr polyfit "
        "getwb inv pinv"
    ),
    Kind.TEXT: _names("mat2str blanks class"),
    Kind.CELL: _names("cell num2cell con2seq seq2con fieldnames cellstr strsplit"),
    Kind.GRAPHICS: _names(
        "figure gcf axes gca subplot plot plot3 semilogx semilogy loglog line stem scatter bar "
        "surf mesh legend title xlabel ylabel zlabel text colorbar"
    ),
    Kind.NETWORK: _names(
        "network train adapt init configure setwb perceptron linearlayer competlayer selforgmap "
        "feedforwardnet cascadeforwardnet fitnet patternnet elmannet layrecnet lvqnet narxnet "
        "timedelaynet newff newcf newfftd newelm newp newlin newlind newrb newrbe newgrnn newpnn "
        "newc newsom newlvq newhop newpr newfit newnarx"
    ),
}
EACH_ELEMENT = _names(
    "abs sign sqrt exp log log2 log10 floor ceil round fix mod rem atan2 hypot sin cos tan cot "
    "asin acos atan sinh cosh tanh sind cosd tand asind acosd atand double factorial"
)
EACH_TESTED = _names("isnan isinf isfinite")
GIVE_DOUBLES = _names("sum prod mean std var cumsum cumprod diff find dot polyval")
KEEP_DOUBLES = _names(
    "max min median mode sort sortrows unique setdiff union intersect flipud fliplr diag full "
    "transpose interp1 spline conv filter minmax premnmx postmnmx tramnmx prestd poststd trastd "
    "ind2vec vec2ind dist compet hardlim hardlims logsig tansig purelin radbas"
)
SCALERS = _names("mapminmax mapstd")
# The position of the first argument that gives a size.
SIZED = {"zeros": 0, "ones": 0, "rand": 0, "randn": 0, "randi": 1, "reshape": 1, "repmat": 1}


def result_of(name: str, given: Sequence[Kind], count: int) -> list[Kind]:
    """The kinds of the `count` outputs of a built-in or toolbox function."""
    kinds = set(given)
    first = given[0] if given else Kind.ANY
    every = Kind.ANY
    if name == "size":
        known = Kind.ARRAY if first is Kind.ANY else Kind.SHAPE
        every = Kind.NUMBER if count > 1 or len(given) > 1 else known
    elif name == "train" and count == 2:
        every = Kind.STRUCT
    elif name == "repmat" and first in (Kind.STRUCT, Kind.STRUCTS):
        every = Kind.STRUCTS
    elif name in EACH_ELEMENT | EACH_TESTED:
        every = elementwise(given, logical=name in EACH_TESTED)
    elif name in ("max", "min") and len(given) == 2 and kinds <= SCALARS:
        every = Kind.NUMBER
    elif name in GIVE_DOUBLES and kinds <= MATRICES:
        every = Kind.ARRAY
    elif name in ("any", "all") and kinds <= MATRICES:
        every = Kind.MASK
    elif (name in KEEP_DOUBLES and first in DOUBLES and kinds <= DOUBLES | {Kind.TEXT}) or (
        name in ("meshgrid", "ndgrid") and len(given) < 3 > count
    ):
        every = Kind.ARRAY
    return [_first_result(name, given) or every, *[every] * (count - 1)]


def _first_result(name: str, given: Sequence[Kind]) -> Kind | None:
    first = given[0] if given else Kind.ANY
    if name in SIZED and set(given[: SIZED[name]]) <= DOUBLES and Kind.TEXT not in given:
        sizes = given[SIZED[name] :]
        if not sizes:
            return Kind.NUMBER
        two = len(sizes) == 2 or (len(sizes) == 1 and sizes[0] in SCALARS | {Kind.SHAPE})
        return Kind.ARRAY if two else None
    if name == "sim" and len(given) == 2:
        return Kind.ARRAY if given[1] in MATRICES else Kind.CELL if given[1] is Kind.CELL else None
    if name in SCALERS and next((k for k in given if k is not Kind.TEXT), None) in DOUBLES:
        return Kind.ARRAY
    if name in ("num2str", "int2str") and first in SCALARS:
        return Kind.TEXT
    if name in ("sprintf", "strcat") and {*(given[:1] if name == "sprintf" else given)} == {
        Kind.TEXT
    }:
        return Kind.TEXT
    if name in ("strcmp", "strcmpi") and set(given) == {Kind.TEXT}:
        return Kind.TRUTH
    if name == "struct" and len(given) % 2 == 0 and not {Kind.CELL, Kind.ANY} & set(given):
        return Kind.STRUCT
    return next((kind for kind, names in ALWAYS.items() if name in names), None)
