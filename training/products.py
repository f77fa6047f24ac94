"""Products of small matrices, for compiled code. A call to BLAS would cost more than the sums."""

from collections.abc import Callable
from functools import cache

from training.compiling import LANES, Record, add_to, compiled, load, spread, store, total

Product = Callable[[Record, Record, Record, int], None]
BLOCK = 8


@cache
def product(inner: int, columns: int) -> Product:
    """`out += left @ right`, for `count` rows and on to a whole block of them."""

    def add_product(out: Record, left: Record, right: Record, count: int) -> None:
        for i in range(0, count, BLOCK):
            for j in range(0, columns, LANES):
                a = b = c = d = e = f = g = h = spread(0.0)
                for k in range(inner):
                    row = load(right[k], j)
                    a, b = a + spread(left[i, k]) * row, b + spread(left[i + 1, k]) * row
                    c, d = c + spread(left[i + 2, k]) * row, d + spread(left[i + 3, k]) * row
                    e, f = e + spread(left[i + 4, k]) * row, f + spread(left[i + 5, k]) * row
                    g, h = g + spread(left[i + 6, k]) * row, h + spread(left[i + 7, k]) * row
                _add_block(out, i, j, (a, b, c, d, e, f, g, h))

    return compiled(add_product)


@cache
def transposed_product(rows: int, columns: int) -> Product:
    """`out += left.T @ right`, over the first `count` rows of both."""

    def add_product(out: Record, left: Record, right: Record, count: int) -> None:
        for i in range(0, rows, BLOCK):
            for j in range(0, columns, LANES):
                a = b = c = d = e = f = g = h = spread(0.0)
                for k in range(count):
                    row = load(right[k], j)
                    a, b = a + spread(left[k, i]) * row, b + spread(left[k, i + 1]) * row
                    c, d = c + spread(left[k, i + 2]) * row, d + spread(left[k, i + 3]) * row
                    e, f = e + spread(left[k, i + 4]) * row, f + spread(left[k, i + 5]) * row
                    g, h = g + spread(left[k, i + 6]) * row, h + spread(left[k, i + 7]) * row
                _add_block(out, i, j, (a, b, c, d, e, f, g, h))

    return compiled(add_product)


@compiled
def _add_block(out: Record, first: int, column: int, block: Record) -> None:
    for i in range(BLOCK):
        add_to(out[first + i], column, block[i])


@compiled
def apply(out: Record, inputs: Record, matrix: Record) -> None:
    """`out = inputs @ matrix`, plus the bias in the row after those of the inputs."""
    for j in range(0, len(out), LANES):
        lanes = load(matrix[len(inputs)], j)
        for k in range(len(inputs)):
            lanes = lanes + spread(inputs[k]) * load(matrix[k], j)
        store(out, j, lanes)


@compiled
def apply_back(
    slopes: Record, inputs: Record, matrix: Record, input_slopes: Record, gradient: Record
) -> None:
    """From the slopes by the result of `apply`: set those by its inputs, add to the gradient."""
    for j in range(0, len(slopes), LANES):
        add_to(gradient[len(inputs)], j, load(slopes, j))
    for k in range(len(inputs)):
        lanes = spread(0.0)
        for j in range(0, len(slopes), LANES):
            add_to(gradient[k], j, spread(inputs[k]) * load(slopes, j))
            lanes = lanes + load(matrix[k], j) * load(slopes, j)
        input_slopes[k] = total(lanes)
