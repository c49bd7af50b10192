// The host half of SwigluCustom: how the work is divided, and what the operator accepts.
#include "swiglu_custom_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

static uint32_t CeilDiv(uint32_t value, uint32_t unit) {
    return (value + unit - 1) / unit;
}

static ge::graphStatus TilingFunc(gert::TilingContext* context) {
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    SwigluCustomTilingData tiling;
    // [tiling]
    uint32_t rowLength = shape.GetDim(shape.GetDimNum() - 1);
    uint32_t rows = shape.GetShapeSize() / rowLength;
    uint32_t coreRows = CeilDiv(rows, platform.GetCoreNumAiv());
    tiling.set_rows(rows);
    tiling.set_width(rowLength / 2);
    tiling.set_coreRows(coreRows);
    tiling.set_tileLength(4096);  // the buffers take 20 bytes for each element: 80 KiB
    context->SetBlockDim(CeilDiv(rows, coreRows));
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
    gert::Shape* y = context->GetOutputShape(0);
    *y = *context->GetInputShape(0);
    // [shape]
    size_t last = y->GetDimNum() - 1;
    y->SetDim(last, y->GetDim(last) / 2);
    // [/shape]
    return GRAPH_SUCCESS;
}

static graphStatus InferDataType(gert::InferDataTypeContext* context) {
    return context->SetOutputDataType(0, context->GetInputDataType(0));
}

}  // namespace ge

namespace ops {

class SwigluCustom : public OpDef {
public:
    explicit SwigluCustom(const char* name) : OpDef(name) {
        Input("x").ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        Output("y").ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        SetInferShape(ge::InferShape).SetInferDataType(ge::InferDataType);
        AICore().SetTiling(optiling::TilingFunc);
        AICore().AddConfig("ascend910b");
    }
};

OP_ADD(SwigluCustom);

}  // namespace ops
