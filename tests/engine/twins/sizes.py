"""Sizes, tails and addresses."""

from tests.engine.twins import Twin

SIZES = {
    "UB overflow": Twin(
        "capacity",
        "2 × 64 + 2 × 64 = 256 KiB",
        """pipe.InitBuffer(in, 2, wrong ? 65536 : 1024);
        pipe.InitBuffer(out, 2, wrong ? 65536 : 1024); // here
        tile(0, n);""",
    ),
    "buffer size in elements": Twin(
        "local-overrun",
        "only 64 (256 bytes). Was its size given in elements?",
        """TBuf<TPosition::VECCALC> b; pipe.InitBuffer(b, wrong ? n : 4 * n);
        Muls(b.Get<float>(), load<float>(x, n), 2.0f, n); // here
        store(y, b.Get<float>(), n);""",
    ),
    "tail overrun": Twin(
        "global-overrun",
        "192 to 255 of x, which has only 200",
        """room(64);
        TILES {
            int count = wrong || at + 64 <= n ? 64 : n - at;
            auto t = in.AllocTensor<float>();
            DataCopy(t, xGm[at], count); // here
            in.EnQue(t); twice(count); send(at, count);
        }""",
        n=200,
    ),
    "tail dropped": Twin(
        "unwritten-output",
        "8 of the 200 elements",
        """auto t = doubled(); PipeBarrier<PIPE_ALL>();
        DataCopy(yGm, t, wrong ? n / 64 * 64 : n); // here""",
        n=200,
    ),
    "copy rounds down": Twin(
        "rounded-down",
        "it moved 16 of the 20 asked for",
        """room(64); fetch(0, n); twice(n);
        auto u = out.DeQue<float>();
        if (wrong) DataCopy(yGm, u, n); // here
        else DataCopyPad(yGm, u, exactly(n));
        out.FreeTensor(u);""",
        "warning",
        n=20,
        also=("unwritten-output",),
    ),
    "round-up clobbers": Twin(
        "race",
        "Block 1 (the core where GetBlockIdx() is 1) "
        "writes elements 20 to 23 of y here, and so does block 0",
        """auto u = load<float>(x + 80 * me, 24); Add(u, u, u, 24); FLAG(V_MTE3);
        DataCopyPad(yGm[20 * me], u, exactly(wrong || me == 3 ? 24 : 20)); // here""",
        n=84,
        blocks=4,
    ),
    "UB misaligned": Twin(
        "misaligned",
        "a multiple of 8 elements",
        """auto t = load<float>(x, n); int cut = wrong ? 1 : 8;
        Muls(t, t, 2.0f, cut);
        Muls(t[cut], t[cut], 2.0f, n - cut); // here
        store(y, t, n);""",
    ),
    "unaligned row pitch": Twin(
        "uninitialised",
        "copies of the row's first element",
        """auto t = local<float>(64); DataCopyExtParams rows{4, 20, 0, 0, 0};
        DataCopyPad(t, xGm, rows, {}); FLAG(MTE2_V);
        Add(t, t, t, 32); // here
        FLAG(V_MTE3); DataCopyPad(yGm, t, wrong ? exactly(n) : rows);""",
        "warning",
        n=20,
    ),
    "stride units": Twin(
        "local-overrun",
        "counts 32-byte blocks (8 elements each)",
        """auto t = local<float>(2 * n); uint16_t gap = wrong ? 64 : 8;
        DataCopy(t, xGm, DataCopyParams(4, 8, 0, gap)); // here
        FLAG(MTE2_V); Add(t, t, t, 2 * n); FLAG(V_MTE3);
        DataCopy(yGm, t, DataCopyParams(4, 8, gap, 0));""",
    ),
    "repeat overflow": Twin(
        "bad-argument",
        "repeatTime is 256, but can be at most 255",
        """auto t = load<float>(x, n); int repeats = wrong ? 256 : 128;
        for (int at = 0; at < n; at += 64 * repeats)
            Add(t[at], t[at], t[at], 64, repeats, {1, 1, 1, 8, 8, 8}); // here
        store(y, t, n);""",
        n=16384,
    ),
    "partial overlap": Twin(
        "overlap",
        "shifted against each other by 8",
        """auto t = local<float>(2 * n); int to = wrong ? 8 : n;
        DataCopy(t, xGm, n); FLAG(MTE2_V);
        Muls(t[to], t, 2.0f, n); // here
        store(y, t[to], n);""",
    ),
    "a buffer taken for zero": Twin(
        "uninitialised",
        "ends up in 256 of the elements of y",
        """auto sum = local<float>(n), t = doubled();
        if (!wrong) Duplicate(sum, 0.0f, n);
        Add(sum, sum, t, n); // here
        store(y, sum, n);""",
    ),
    "an output taken for zero": Twin(
        "uninitialised",
        "reads the output y",
        """auto sum = local<float>(n), t = doubled();
        if (wrong) DataCopy(sum, yGm, n); // here
        else Duplicate(sum, 0.0f, n);
        PipeBarrier<PIPE_ALL>(); Add(sum, sum, t, n); store(y, sum, n);""",
    ),
    "a short last tile": Twin(
        "uninitialised",
        "what an earlier tile left there",
        """room(64);
        TILES {
            fetch(at, wrong && at == 192 ? 32 : 64);
            auto t = in.DeQue<float>(), u = out.AllocTensor<float>();
            Add(u, t, t, 64); // here
            out.EnQue(u); in.FreeTensor(t); send(at, 64);
        }""",
        "warning",
    ),
}
