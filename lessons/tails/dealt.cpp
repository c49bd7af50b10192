// y = 2 * x, for any length. The cores are dealt whole pieces of `grain` elements.
#include "shares.h"

extern "C" __global__ __aicore__ void dealt(
    GM_ADDR x, GM_ADDR y, uint32_t length, uint32_t grain, uint32_t tileLength) {
    uint32_t core = GetBlockIdx(), cores = GetBlockNum();
    // [deal]
    uint32_t pieces = CeilDivision(length, grain);  // a piece has `grain` elements
    uint32_t each = pieces / cores, formerNum = pieces % cores;
    uint32_t first = core * each + min(core, formerNum);
    uint32_t mine = core < formerNum ? each + 1 : each;
    // [/deal]
    uint32_t end = min((first + mine) * grain, length);
    DoubleShare<DTYPE>(x, y, first * grain, end, tileLength, true);
}
