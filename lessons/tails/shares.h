// y = 2 * x for one core's share of the tensor, tile by tile.
// This helper is ours, not part of Ascend C.
#pragma once
#include "one_tile.h"

// With `exact` off, it copies with plain DataCopy.
template <typename T>
__aicore__ inline void DoubleShare(GM_ADDR x, GM_ADDR y, uint32_t start, uint32_t end,
                                   uint32_t tileLength, bool exact) {
    GlobalTensor<T> xGm = Global<T>(x), yGm = Global<T>(y);
    TPipe pipe;
    OneTile<T> tile(pipe, CeilDivision(tileLength * sizeof(T), BLOCK_BYTES));
    for (uint32_t at = start; at < end; at += tileLength) {
        uint32_t count = min(tileLength, end - at);
        DataCopyExtParams shape{1, count * uint32_t(sizeof(T)), 0, 0, 0};
        LocalTensor<T> in = tile.NewInput(), out = tile.NewOutput();
        exact ? DataCopyPad(in, xGm[at], shape, {}) : DataCopy(in, xGm[at], count);
        tile.HandToVector(in);
        Muls(out, in, T(2), count);
        tile.HandToCopyOut(out);
        exact ? DataCopyPad(yGm[at], out, shape) : DataCopy(yGm[at], out, count);
        tile.Free(in, out);
    }
}
