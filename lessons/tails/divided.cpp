// y = 2 * x, cut as in many tutorials. It is right only for very round lengths.
#include "shares.h"

constexpr uint32_t TILE_NUM = 8, BUFFER_NUM = 2;

extern "C" __global__ __aicore__ void divided(GM_ADDR x, GM_ADDR y, uint32_t length) {
    // [divide]
    uint32_t share = length / GetBlockNum();              // 8 cores
    uint32_t tileLength = share / TILE_NUM / BUFFER_NUM;  // 8 x 2 tiles each
    // [/divide]
    uint32_t start = share * GetBlockIdx();
    DoubleShare<half>(x, y, start, start + tileLength * TILE_NUM * BUFFER_NUM, tileLength, false);
}
