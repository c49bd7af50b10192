"""How lessons/tails/dealt.cpp cuts a tensor, worked out without a run, so for any length."""

from dataclasses import dataclass
from itertools import groupby

from ascend_core.isa.vocabulary import BLOCK


@dataclass(frozen=True)
class Share:
    """What one core is dealt. Two shares are equal when they are cut alike."""

    blocks: int
    whole_tiles: int
    tail: int  # elements in a last, shorter tile
    ragged: int  # elements in a last block that is only partly filled


@dataclass(frozen=True)
class Deal:
    shares: list[Share]  # by core
    starts: list[int]  # each share's first element

    @property
    def blocks(self) -> int:
        return sum(share.blocks for share in self.shares)

    def is_tail(self, share: Share) -> bool:
        return 0 < share.blocks < self.shares[0].blocks

    @property
    def tail_cores(self) -> int:
        return sum(map(self.is_tail, self.shares))

    @property
    def tail_tiles(self) -> int:
        return sum(share.tail > 0 for share in self.shares)

    @property
    def ragged_blocks(self) -> int:
        return sum(share.ragged > 0 for share in self.shares)

    def alike(self) -> list[list[int]]:
        """The cores, in runs whose shares are cut alike."""
        cores = range(len(self.shares))
        return [list(run) for _, run in groupby(cores, self.shares.__getitem__)]


def deal(length: int, itemsize: int, cores: int, tile: int) -> Deal:
    grain = BLOCK // itemsize
    each, former = divmod(-(-length // grain), cores)
    shares, starts, start = [], [], 0
    for core in range(cores):
        blocks = each + 1 if core < former else each
        elements = min(blocks * grain, length - start)
        shares.append(Share(blocks, elements // tile, elements % tile, elements % grain))
        starts.append(start)
        start += elements
    return Deal(shares, starts)
