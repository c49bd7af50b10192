// The host half of SigmoidCustom: how the work is divided, and what the operator accepts.
#include "sigmoid_custom_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

static uint32_t CeilDiv(uint32_t value, uint32_t unit) {
    return (value + unit - 1) / unit;
}

static ge::graphStatus TilingFunc(gert::TilingContext* context) {
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    SigmoidCustomTilingData tiling;
    // [tiling]
    constexpr uint32_t PER_BLOCK = 16;  // halves in 32 bytes
    uint32_t length = shape.GetShapeSize();
    uint32_t blocks = CeilDiv(length, PER_BLOCK);
    uint32_t coreLength = CeilDiv(blocks, platform.GetCoreNumAiv()) * PER_BLOCK;
    tiling.set_totalLength(length);
    tiling.set_coreLength(coreLength);
    tiling.set_tileLength(4096);  // five buffers of this length take 40 KiB
    context->SetBlockDim(CeilDiv(length, coreLength));
    // [/tiling]

    auto* raw = context->GetRawTilingData();
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ge {

static graphStatus InferShape(gert::InferShapeContext* context) {
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return GRAPH_SUCCESS;
}

static graphStatus InferDataType(gert::InferDataTypeContext* context) {
    return context->SetOutputDataType(0, context->GetInputDataType(0));
}

}  // namespace ge

namespace ops {

class SigmoidCustom : public OpDef {
public:
    explicit SigmoidCustom(const char* name) : OpDef(name) {
        Input("x").ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        Output("y").ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        SetInferShape(ge::InferShape).SetInferDataType(ge::InferDataType);
        AICore().SetTiling(optiling::TilingFunc);
        AICore().AddConfig("ascend910b");
    }
};

OP_ADD(SigmoidCustom);

}  // namespace ops
