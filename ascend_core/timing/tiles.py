"""Works out which tile each instruction belongs to. Kernels do not say; the data flow does."""

import numpy as np

from ascend_core.machine.table import Table, in_groups
from ascend_core.machine.trace import Instruction, Region

NO_TILE = -1


def number_tiles(table: Table) -> list[int]:
    touches, tiles = table.touches, [NO_TILE] * table.length
    first_address = np.zeros(table.length, np.int64)
    first_address[touches.instruction[::-1]] = touches.start[::-1]
    for rows in in_groups(table.by_place, table.place):
        _number_one_core(table.trace, rows.tolist(), first_address[rows].tolist(), tiles)
    return tiles


def _number_one_core(
    trace: list[Instruction], rows: list[int], addresses: list[int], tiles: list[int]
) -> None:
    """A block's n-th load from an array is its tile n, and so is what is computed from it.

    In a matrix product, that makes a tile of each step along K: a block of A and one of B, from
    global memory to their Mmad. A Fixpipe goes with the last step that added to its result.
    """
    loads: dict[Region, int] = {}  # the latest tile of each global array
    filling: dict[Region, Region] = {}  # a buffer that has not been read yet -> where it is from
    latest: dict[Region, tuple[int, Region]] = {}  # each array's latest load: from where, to where
    holds: dict[Region, int] = {}  # the tile in each buffer
    current = NO_TILE

    for row, address in zip(rows, addresses, strict=True):
        instruction, tile = trace[row], NO_TILE
        if instruction.call.pipe == "MTE2" and instruction.transferred:
            array, buffer = instruction.reads[0][0], instruction.writes[0][0]
            if filling.get(buffer) is not array:  # else it is one more row of the same tile
                # An array that is passed as two arguments is loaded twice for each tile.
                address_before, buffer_before = latest.get(array, (None, buffer))
                if address != address_before or buffer_before not in filling:
                    loads[array] = loads.get(array, NO_TILE) + 1
                filling[buffer], latest[array] = array, (address, buffer)
            tile = loads[array]
        else:
            for access in instruction.reads:
                filling.pop(access[0], None)
                if (held := holds.get(access[0], NO_TILE)) > tile:
                    tile = held
            if tile == NO_TILE and instruction.writes:
                tile = current  # a constant, or a scalar result, made for the tile in hand
        for access in instruction.writes:
            holds[access[0]] = tile
        if tile != NO_TILE:
            current = tile
        tiles[row] = tile
