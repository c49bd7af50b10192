"""Several cores, and numbers."""

from tests.engine.twins import Twin

CORES = {
    "no core offset": Twin(
        "race",
        "Block 1 (the core where GetBlockIdx() is 1) "
        "writes elements 0 to 63 of y here, and so does block 0",
        """int at = wrong ? 0 : 64 * me;
        auto t = load<float>(x + 4 * at, 64); Add(t, t, t, 64); FLAG(V_MTE3);
        DataCopy(yGm[at], t, 64); // here""",
        blocks=4,
        also=("unwritten-output",),
    ),
    "scalar stores into one cache line": Twin(
        "race",
        "the same 64-byte cache line of y",
        """for (int i = 0; i < 16; i++) {
            int at = wrong ? 2 * i + me : 16 * me + i;
            yGm.SetValue(at, 2 * xGm.GetValue(at)); // here
        }""",
        n=32,
        blocks=2,
    ),
    "no barrier between cores": Twin(
        "race",
        "SyncAll()",
        """auto t = local<float>(n);
        if (me == 1) { t = doubled(); FLAG(V_MTE3);
            DataCopy(yGm, t, n); // there
        }
        if (!wrong) SyncAll();
        if (me == 0) DataCopy(t, yGm, n); // here
        if (me == 0) printf("%f", t.GetValue(0));""",
        blocks=2,
    ),
    "a core skips the barrier": Twin(
        "deadlock",
        "block 4, which has ended",
        """if (me < 4) room(64), tile(64 * me, 64);
        else if (wrong) return;
        SyncAll(); // here""",
        blocks=5,
    ),
    "a tiling field left at zero": Twin(
        "crash",
        "tiling value",
        """volatile int tiles = wrong ? 0 : 1;
        int length = n / tiles; // here
        room(length); tile(0, length);""",
    ),
}

NUMBERS = {
    "Reciprocal": Twin(
        "precision",
        "our own model",
        """auto t = load<float>(x, n), h = local<float>(n); Duplicate(h, 0.5f, n);
        if (wrong) Reciprocal(h, h, n), Mul(t, t, h, n); // here
        else Div(t, t, h, n);
        store(y, t, n);""",
        "warning",
    ),
    "half overflows": Twin(
        "precision",
        "Muls is the first instruction to overflow half: 128 of its results",
        """auto t = load<float>(x, n); auto h = local<half>(n); float scale = wrong ? 512 : 2;
        Cast(h, t, RoundMode::CAST_NONE, n);
        Muls(h, h, half(scale), n); // here
        Add(h, h, h, n); Muls(h, h, half(1 / scale), n);
        Cast(t, h, RoundMode::CAST_NONE, n); store(y, t, n);""",
        "warning",
    ),
    "a Cast saturates": Twin(
        "precision",
        "cut down to ±65,504",
        """auto t = load<float>(x, n); auto h = local<half>(n);
        Muls(t, t, wrong ? 512.0f : 2.0f, n);
        Cast(h, t, RoundMode::CAST_NONE, n); // here
        Cast(t, h, RoundMode::CAST_NONE, n); store(y, t, n);""",
        "warning",
    ),
    "a type that the chip lacks": Twin(
        "compile",
        "does not accept int8_t",
        """auto t = doubled(); auto b = local<int8_t>(n);
        if (wrong) Add(b, b, b, n); // here
        store(y, t, n);""",
    ),
    "a widening Cast in place": Twin(
        "overlap",
        "Cast into a second buffer",
        """auto t = doubled(); auto h = wrong ? t.ReinterpretCast<half>() : local<half>(n);
        Cast(h, t, RoundMode::CAST_NONE, n);
        Cast(t, h, RoundMode::CAST_NONE, n); // here
        store(y, t, n);""",
    ),
}
