"""How long a transfer to or from global memory takes, with every core's transfers around it.

It ends when the slowest of these has got through its requests: its own pipe, the L2 and the HBM.
"""

from ascend_core.chips import Chip
from ascend_core.timing.cache import Cache
from ascend_core.timing.transfers import Transfer


class Server:
    """A memory that all cores share, first come, first served.

    It has many channels, and they are all busy only while a long queue waits. With no queue, it
    works at half its rate; with one of `queue_us`, at two thirds.
    """

    def __init__(self, gb_per_s: float, queue_us: float) -> None:
        self.bytes_per_us = gb_per_s * 1000
        self.queue_us = queue_us
        self.busy_until = 0.0
        self.busy_us = 0.0  # had it worked at its full rate

    def serve(self, arrives: float, size: float, queued_us: float) -> float:
        """When it has moved `size` bytes, which were asked for `queued_us` ahead of their turn."""
        work = size / self.bytes_per_us
        self.busy_us += work
        start = self.busy_until if self.busy_until > arrives else arrives
        if queue_us := self.queue_us:
            work += work * queue_us / (queue_us + queued_us + start - arrives)
        self.busy_until = end = start + work
        return end


class GlobalMemory:
    def __init__(self, chip: Chip, lines: int) -> None:
        self.chip, self.line_bytes = chip, chip.line_bytes
        self.shortest_us = chip.shortest_copy_ns / 1000
        self.hbm_latency = chip.hbm_latency_ns / 1000
        self.cache = Cache(int(chip.l2_mib * 2**20) // chip.line_bytes, lines)
        self.l2 = Server(chip.l2_gb_per_s, chip.full_queue_ns / 1000)
        self.hbm = Server(chip.memory_gb_per_s, chip.full_queue_ns / 1000)
        self._in_use_until: dict[int, float] = {}  # by where a transfer starts

    def busy_us(self) -> dict[str, float]:
        return {"HBM": self.hbm.busy_us, "L2": self.l2.busy_us}

    def serve(
        self, transfer: Transfer, at: int, ready: float, arrives: float
    ) -> tuple[float, float, float]:
        """When its data starts to flow; when it would end if it were alone; and when it ends.

        Transfers must be served in the order that they arrive.
        """
        cache, line_bytes, requests = self.cache, self.line_bytes, transfer.requests
        misses = 0.0
        for spans, weight in transfer.lookups:
            misses += weight * cache.use(at // line_bytes, spans, transfer.is_store)
        if transfer.is_store:
            misses, traffic = 0.0, transfer.bypassing * self.chip.write_cost
        elif transfer.bypassing:
            misses, traffic = requests, transfer.bypassing
        else:
            traffic = misses * line_bytes
        if cache.room < 0:
            traffic += cache.make_room() * line_bytes * self.chip.write_cost

        # A queued copy's latency runs while the one before it works.
        latency = transfer.latency
        queued, flows = arrives - ready - latency, arrives
        if misses:
            latency += self.hbm_latency
            if ready + latency > flows:
                flows = ready + latency
        if queued > latency:
            queued = latency
        own = line_bytes * ((requests - misses) / transfer.rate + misses / transfer.rate_from_hbm)
        end = alone = flows + (own if own > self.shortest_us else self.shortest_us)

        through_l2: float = requests * line_bytes
        if self._in_use_until.get(at, 0.0) > arrives:  # by another core
            if transfer.bypassing:
                traffic += misses * self.chip.same_line_ns * self.chip.memory_gb_per_s
            else:
                through_l2 += transfer.size * self.chip.same_line_l2_cost
        if (served := self.l2.serve(arrives, through_l2, queued)) > end:
            end = served
        if traffic and (served := self.hbm.serve(arrives, traffic, queued)) > end:
            end = served
        self._in_use_until[at] = end
        return flows, alone, end
