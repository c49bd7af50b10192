// The kernel half of an operator:
// y = x where x > 0, and slope * x elsewhere, for any length.
// The build defines DTYPE_X as the type of the input named x.
#include "kernel_operator.h"
#include "leaky_relu_custom_tiling.h"
using namespace AscendC;

template <class T> class KernelLeakyRelu {
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y,
                                const LeakyReluTiling& tiling) {
        uint32_t start = tiling.coreLength * GetBlockIdx();
        uint32_t left = tiling.totalLength - start;
        length = left < tiling.coreLength ? left : tiling.coreLength;
        tile = tiling.tileLength;
        slope = static_cast<T>(tiling.slope);
        xGm.SetGlobalBuffer((__gm__ T*)x + start, length);
        yGm.SetGlobalBuffer((__gm__ T*)y + start, length);
        pipe.InitBuffer(inQueueX, 2, tile * sizeof(T));
        pipe.InitBuffer(outQueueY, 2, tile * sizeof(T));
    }

    __aicore__ inline void Process() {
        for (uint32_t at = 0; at < length; at += tile) {
            uint32_t count = length - at < tile ? length - at : tile;
            // DataCopyPad moves an exact number of bytes,
            // so the last tile may be ragged.
            DataCopyExtParams exactly{
                1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};
            CopyIn(at, exactly);
            Compute(count);
            CopyOut(at, exactly);
        }
    }

private:
    __aicore__ inline void CopyIn(uint32_t at,
                                  const DataCopyExtParams& exactly) {
        LocalTensor<T> x = inQueueX.AllocTensor<T>();
        DataCopyPad(x, xGm[at], exactly,
                    DataCopyPadExtParams<T>{false, 0, 0, 0});
        inQueueX.EnQue(x);
    }

    __aicore__ inline void Compute(uint32_t count) {
        LocalTensor<T> x = inQueueX.DeQue<T>();
        LocalTensor<T> y = outQueueY.AllocTensor<T>();
        Mins(y, x, static_cast<T>(0), count);
        Muls(y, y, slope, count);
        Relu(x, x, count);
        Add(y, y, x, count);
        outQueueY.EnQue(y);
        inQueueX.FreeTensor(x);
    }

    __aicore__ inline void CopyOut(uint32_t at,
                                   const DataCopyExtParams& exactly) {
        LocalTensor<T> y = outQueueY.DeQue<T>();
        DataCopyPad(yGm[at], y, exactly);
        outQueueY.FreeTensor(y);
    }

    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueueX;
    TQue<TPosition::VECOUT, 1> outQueueY;
    GlobalTensor<T> xGm, yGm;
    uint32_t length, tile;
    T slope;
};

extern "C" __global__ __aicore__ void leaky_relu_custom(
    GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(LeakyReluTiling);
    GET_TILING_DATA(tilingData, tiling);
    KernelLeakyRelu<DTYPE_X> op;
    op.Init(x, y, tilingData);
    op.Process();
}
