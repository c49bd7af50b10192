// A kernel on its own: z = scale * x + y.
// Each core takes an equal share, a tile at a time.
#include "kernel_operator.h"
using namespace AscendC;

#ifndef BUFFER_NUM
#define BUFFER_NUM 2
#endif

struct AxpyTiling {
    uint32_t totalLength;  // a whole number of tiles for each core
    uint32_t tileLength;   // a multiple of 8 floats, which is 32 bytes
    float scale;
};

extern "C" __global__ __aicore__ void axpy(GM_ADDR x, GM_ADDR y,
                                           GM_ADDR z, AxpyTiling tiling) {
    uint32_t share = tiling.totalLength / GetBlockNum();
    uint32_t start = share * GetBlockIdx();
    uint32_t tile = tiling.tileLength;
    GlobalTensor<float> xGm, yGm, zGm;
    xGm.SetGlobalBuffer((__gm__ float*)x + start, share);
    yGm.SetGlobalBuffer((__gm__ float*)y + start, share);
    zGm.SetGlobalBuffer((__gm__ float*)z + start, share);

    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueueX, inQueueY;
    TQue<TPosition::VECOUT, 1> outQueueZ;
    pipe.InitBuffer(inQueueX, BUFFER_NUM, tile * sizeof(float));
    pipe.InitBuffer(inQueueY, BUFFER_NUM, tile * sizeof(float));
    pipe.InitBuffer(outQueueZ, BUFFER_NUM, tile * sizeof(float));

    for (uint32_t at = 0; at < share; at += tile) {
        // Copy in
        LocalTensor<float> xLocal = inQueueX.AllocTensor<float>();
        LocalTensor<float> yLocal = inQueueY.AllocTensor<float>();
        DataCopy(xLocal, xGm[at], tile);
        DataCopy(yLocal, yGm[at], tile);
        inQueueX.EnQue(xLocal);
        inQueueY.EnQue(yLocal);

        // Compute
        xLocal = inQueueX.DeQue<float>();
        yLocal = inQueueY.DeQue<float>();
        LocalTensor<float> zLocal = outQueueZ.AllocTensor<float>();
        Muls(zLocal, xLocal, tiling.scale, tile);
        Add(zLocal, zLocal, yLocal, tile);
        outQueueZ.EnQue(zLocal);
        inQueueX.FreeTensor(xLocal);
        inQueueY.FreeTensor(yLocal);

        // Copy out
        zLocal = outQueueZ.DeQue<float>();
        DataCopy(zGm[at], zLocal, tile);
        outQueueZ.FreeTensor(zLocal);
    }
}
