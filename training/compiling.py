"""What the compiled loops need from numba: a typed decorator, and vectors of 16 floats.

numba does not vectorise loops as short as the network's, so the vectors are spelled out.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, njit, types
from numba.core import cgutils

F = TypeVar("F", bound=Callable[..., Any])
# One element of a structured array. Compiled code passes it as a pointer, and its fields have
# fixed shapes.
Record: TypeAlias = Any
Lanes: TypeAlias = Any
LANES = 16

# Makes an integer 64 bits wide. Each other kind of integer would compile a function once more.
wide = cast(Callable[[int], int], np.int64)

_intrinsic = cast(Callable[[Any], Any], extending.intrinsic)
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


def compiled(function: F) -> F:
    """Compile a function that allocates nothing, and so needs no reference counts."""
    options: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "_nrt": False}
    return cast(F, njit(nogil=True, **options)(function))


class _LanesType(types.Type):
    pass


_LANES = _LanesType("Lanes")


@extending.register_model(_LanesType)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)  # type: ignore[no-untyped-call]


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = context.make_array(signature.args[0])(context, builder, args[0])
    return builder.bitcast(builder.gep(row.data, [args[1]]), _VECTOR.as_pointer())


@_intrinsic
def _load(_: Any, row: Any, start: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4)

    return _LANES(row, types.intp), build


@_intrinsic
def _store(_: Any, row: Any, start: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return types.void(row, types.intp, _LANES), build


@_intrinsic
def _spread(_: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], cgutils.int32_t(0))
        return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, LANES)(None))

    return _LANES(types.float32), build


@_intrinsic
def _where_positive(_: Any, test: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = _VECTOR(None)
        return builder.select(builder.fcmp_ordered(">", args[0], zero), args[1], zero)

    return _LANES(_LANES, _LANES), build


@_intrinsic
def _greater(_: Any, left: Any, right: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *args), *args)

    return _LANES(_LANES, _LANES), build


@_intrinsic
def _where_equal(_: Any, left: Any, right: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered("==", *args[:2]), args[2], _VECTOR(None))

    return _LANES(_LANES, _LANES, _LANES), build


@_intrinsic
def _total(_: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        parts = [builder.extract_element(args[0], cgutils.int32_t(i)) for i in range(LANES)]
        while len(parts) > 1:
            parts.append(builder.fadd(parts.pop(0), parts.pop(0)))
        return parts[0]

    return types.float32(_LANES), build


def _define(operation: Any, instruction: str) -> None:
    @_intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return getattr(builder, instruction)(*args, flags=["contract"])

        return _LANES(_LANES, _LANES), build

    def choose(left, right):  # type: ignore[no-untyped-def]  # numba compares the signatures
        return (lambda left, right: apply(left, right)) if left == right == _LANES else None

    extending.overload(operation)(choose)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")

# Only compiled code can call these. A row is a contiguous array of float32.
load: Callable[[Any, int], Lanes] = _load
store: Callable[[Any, int, Lanes], None] = _store
spread: Callable[[float], Lanes] = _spread
where_positive: Callable[[Lanes, Lanes], Lanes] = _where_positive
greater: Callable[[Lanes, Lanes], Lanes] = _greater
where_equal: Callable[[Lanes, Lanes, Lanes], Lanes] = _where_equal
total: Callable[[Lanes], float] = _total


@compiled
def add_to(row: Any, start: int, lanes: Lanes) -> None:
    store(row, start, load(row, start) + lanes)
