// The runtime calls that a program needs in order to launch a kernel: see host/device.py and streams.py.
#pragma once

#include "call.h"
#include <asc_host/generated_types.h>

using aclError = int;
using aclrtContext = void*;
using aclrtStream = void*;
using aclrtEvent = void*;
using aclFloat16 = uint16_t;

constexpr aclError ACL_SUCCESS = 0, ACL_ERROR_NONE = 0, ACL_ERROR_INVALID_PARAM = 100000, ACL_ERROR_FAILURE = 500000;
constexpr uint32_t ACL_EVENT_SYNC = 1, ACL_EVENT_TIME_LINE = 8;

enum aclrtRunMode { ACL_DEVICE, ACL_HOST };
enum aclrtLastErrLevel { ACL_RT_THREAD_LEVEL };
enum aclrtMemMallocPolicy { ACL_MEM_MALLOC_HUGE_FIRST, ACL_MEM_MALLOC_HUGE_ONLY, ACL_MEM_MALLOC_NORMAL_ONLY };
enum aclrtMemcpyKind { ACL_MEMCPY_HOST_TO_HOST, ACL_MEMCPY_HOST_TO_DEVICE, ACL_MEMCPY_DEVICE_TO_HOST, ACL_MEMCPY_DEVICE_TO_DEVICE, ACL_MEMCPY_DEFAULT };
#define ASC_EACH(name, code, ...) ACL_##name = code,
enum aclDataType { ACL_DT_UNDEFINED = -1, ASC_DATA_TYPES(ASC_EACH) };
enum aclFormat { ACL_FORMAT_UNDEFINED = -1, ASC_FORMATS(ASC_EACH) };
#undef ASC_EACH

// A function that Python answers by its name. The brackets hold its parameters, then their names.
#define ASC_BARE(...) __VA_ARGS__
#define ASC_ACL(name, parameters, names) \
    inline aclError name(ASC_BARE parameters, asc::Site site = asc::here()) { return asc::host::call(site, #name, ASC_BARE names); }

ASC_ACL(aclrtSetDevice, (int32_t device), (device))
ASC_ACL(aclrtCreateContext, (aclrtContext* context, int32_t device), (context, device))
ASC_ACL(aclrtCreateStream, (aclrtStream* stream), (stream))
ASC_ACL(aclrtDestroyStream, (aclrtStream stream), (stream))
ASC_ACL(aclrtSynchronizeStream, (aclrtStream stream), (stream))
ASC_ACL(aclrtSynchronizeStreamWithTimeout, (aclrtStream stream, int32_t), (stream))
ASC_ACL(aclrtMalloc, (void** pointer, size_t size, aclrtMemMallocPolicy), (pointer, size))
ASC_ACL(aclrtMallocHost, (void** pointer, size_t size), (pointer, size))
ASC_ACL(aclrtMemcpy, (void* to, size_t room, const void* from, size_t size, aclrtMemcpyKind kind), (to, room, from, size, kind))
ASC_ACL(aclrtMemcpyAsync, (void* to, size_t room, const void* from, size_t size, aclrtMemcpyKind kind, aclrtStream stream),
        (to, room, from, size, kind, stream))
ASC_ACL(aclrtMemset, (void* to, size_t room, int32_t value, size_t size), (to, room, value, size))
ASC_ACL(aclrtMemsetAsync, (void* to, size_t room, int32_t value, size_t size, aclrtStream stream), (to, room, value, size, stream))
ASC_ACL(aclrtCreateEvent, (aclrtEvent* event), (event))
ASC_ACL(aclrtCreateEventWithFlag, (aclrtEvent* event, uint32_t), (event))
ASC_ACL(aclrtCreateEventExWithFlag, (aclrtEvent* event, uint32_t), (event))
ASC_ACL(aclrtRecordEvent, (aclrtEvent event, aclrtStream stream), (event, stream))
ASC_ACL(aclrtSynchronizeEvent, (aclrtEvent event), (event))
ASC_ACL(aclrtStreamWaitEvent, (aclrtStream stream, aclrtEvent event), (stream, event))
ASC_ACL(aclrtEventElapsedTime, (float* milliseconds, aclrtEvent start, aclrtEvent end), (milliseconds, start, end))

// These two are often handed to a smart pointer, and so cannot have a default argument.
ASC_ACL(asc_aclrtFree, (void* pointer), (pointer))
ASC_ACL(asc_aclrtFreeHost, (void* pointer), (pointer))
inline aclError aclrtFree(void* pointer) { return asc_aclrtFree(pointer); }
inline aclError aclrtFreeHost(void* pointer) { return asc_aclrtFreeHost(pointer); }
#define aclrtFree(...) asc_aclrtFree(__VA_ARGS__)
#define aclrtFreeHost(...) asc_aclrtFreeHost(__VA_ARGS__)

inline aclError aclrtSynchronizeDevice(asc::Site site = asc::here()) { return asc::host::call(site, "aclrtSynchronizeDevice"); }
inline aclError aclrtResetDevice(int32_t, asc::Site site = asc::here()) { return aclrtSynchronizeDevice(site); }
inline const char* aclrtGetSocName() { return asc::host::call<const char*>({}, "aclrtGetSocName"); }

// There is one device, and a call that fails ends the run with a finding. So these have nothing to do.
inline aclError aclInit(const char*) { return ACL_SUCCESS; }
inline aclError aclFinalize() { return ACL_SUCCESS; }
inline aclError aclrtSetCurrentContext(aclrtContext) { return ACL_SUCCESS; }
inline aclError aclrtDestroyContext(aclrtContext) { return ACL_SUCCESS; }
inline aclError aclrtDestroyEvent(aclrtEvent) { return ACL_SUCCESS; }
inline aclError aclrtGetLastError(aclrtLastErrLevel) { return ACL_SUCCESS; }
inline const char* aclGetRecentErrMsg() { return nullptr; }
inline aclError aclrtGetDevice(int32_t* device) { return *device = 0, ACL_SUCCESS; }
inline aclError aclrtGetDeviceCount(uint32_t* count) { return *count = 1, ACL_SUCCESS; }
inline aclError aclrtGetRunMode(aclrtRunMode* mode) { return *mode = ACL_HOST, ACL_SUCCESS; }

inline float aclFloat16ToFloat(aclFloat16 bits) { return __builtin_bit_cast(half, bits); }
inline aclFloat16 aclFloatToFloat16(float value) { return __builtin_bit_cast(aclFloat16, half(value)); }
inline size_t aclDataTypeSize(aclDataType type) {
#define ASC_EACH(name, code, size) if (type == code) return size > 0 ? size : 0;
    ASC_DATA_TYPES(ASC_EACH)
#undef ASC_EACH
    return 0;
}
