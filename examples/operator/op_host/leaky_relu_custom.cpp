// The host half of an operator: what it accepts, what it returns,
// and how the work is divided.
#include <algorithm>

#include "../op_kernel/leaky_relu_custom_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

constexpr uint32_t BLOCK_BYTES = 32;
constexpr uint32_t BUFFERS = 4;  // two queues of two
// Less is not worth starting a core for.
constexpr uint32_t SMALLEST_SHARE_BYTES = 16384;

static uint32_t CeilDiv(uint32_t value, uint32_t unit) {
    return (value + unit - 1) / unit;
}

static ge::graphStatus TilingFunc(gert::TilingContext* context) {
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t ubBytes = 0;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubBytes);
    uint32_t length =
        context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    uint32_t size =
        ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
    if (length == 0) return ge::GRAPH_FAILED;

    uint32_t perBlock = BLOCK_BYTES / size;
    uint32_t share = std::max(CeilDiv(length, platform.GetCoreNumAiv()),
                              SMALLEST_SHARE_BYTES / size);
    LeakyReluTiling* tiling = context->GetTilingData<LeakyReluTiling>();
    tiling->totalLength = length;
    tiling->coreLength = CeilDiv(share, perBlock) * perBlock;
    tiling->tileLength = std::min<uint32_t>(
        tiling->coreLength, ubBytes / BUFFERS / BLOCK_BYTES * perBlock);
    tiling->slope = *context->GetAttrs()->GetFloat(0);

    context->SetBlockDim(CeilDiv(length, tiling->coreLength));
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

class LeakyReluCustom : public OpDef {
public:
    explicit LeakyReluCustom(const char* name) : OpDef(name) {
        Input("x").ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Output("y").ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Attr("slope").AttrType(OPTIONAL).Float(0.01f);
        SetInferShape(ge::InferShape).SetInferDataType(ge::InferDataType);
        AICore().SetTiling(optiling::TilingFunc);
        AICore().AddConfig("ascend910b");
    }
};

OP_ADD(LeakyReluCustom);

}  // namespace ops
