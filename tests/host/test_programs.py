"""Programs with main(): ACL, launches and files."""

from pathlib import Path

import numpy as np
import pytest

import ascend_core as ac
from tests.engine.kernels import PRELUDE
from tests.host.projects import finding_from, host_error, place, switch

EXAMPLE = Path(__file__).parents[2] / "examples" / "program" / "square.asc"
LIMITS = ac.Limits(global_memory_bytes=2**24, printed_bytes=999, file_bytes=2**20)


def test_the_example():
    stages = []
    result = ac.run_program(EXAMPLE, chip="910B4", accesses=True, progress=stages.append)
    assert (result.exit_code, result.stdout) == (0, "1.5 squared is 2.25; 0 of 16384 are wrong\n")
    (run,) = result.runs
    assert (run.entry, run.cores, run.chip.name) == ("square", 8, "910B4")
    assert len(run.accesses["row"]) > 0
    assert stages == ["compile", "run"]


def test_the_kernel_of_a_program_also_runs_on_its_own():
    x, y = np.arange(2048, dtype=np.int32), np.zeros(2048, np.int32)
    ac.load_kernel(EXAMPLE, entry="square<int32_t>").launch(x, ac.output(y))
    assert (y == x * x).all()


SEVERAL = {
    "app/kernels/scale.cpp": PRELUDE
    + """struct Job { uint8_t* to; float factor; };
    namespace work {
    template <class T> __global__ __aicore__ void scale(__gm__ T* from, Job job) {
        TPipe pipe;
        auto tile = load<T>((GM_ADDR)from, 8);
        Muls(tile, tile, job.factor, 8);
        store(job.to, tile, 8);
        printf("kernel ");
    }
    }
    #define LAUNCH(kernel, ...) kernel<<<1, nullptr, \\
        stream>>>(__VA_ARGS__)
    void scale_twice(void* stream, float* data) {
        work::scale<<<(4 >> 2), nullptr, stream>>>(data, Job{(uint8_t*)(data + 8), FACTOR});
        LAUNCH(work::scale<float>, data + 8, Job{(uint8_t*)data, 0.5f});
    }""",
    "app/main.cpp": """#include "data_utils.h"
    void scale_twice(void* stream, float* data);
    int main(int count, char** arguments) {
        float *host, *device;
        size_t size = 0;
        aclrtStream stream;
        aclrtEvent start, end;
        aclrtSetDevice(0);
        aclrtCreateStream(&stream);
        aclrtCreateEvent(&start), aclrtCreateEvent(&end);
        CHECK_ACL(aclrtMallocHost((void**)&host, 64));
        aclrtMalloc((void**)&device, 64, ACL_MEM_MALLOC_HUGE_FIRST);
        if (!ReadFile(arguments[1], size, host, 64)) return 3;
        aclrtMemcpyAsync(device, 64, host, size, ACL_MEMCPY_HOST_TO_DEVICE, stream);
        aclrtRecordEvent(start, stream);
        scale_twice(stream, device);
        aclrtRecordEvent(end, stream);
        aclrtMemcpyAsync(host, 64, device, 64, ACL_MEMCPY_DEVICE_TO_HOST, stream);
        printf("launched ");
        aclrtSynchronizeEvent(end);
        float milliseconds;
        aclrtEventElapsedTime(&milliseconds, start, end);
        printf("%.2f", 1000 * milliseconds);
        WriteFile("./output/y.bin", host, 64);
        aclrtFreeHost(host);
    }""",
    "app/other.cpp": "int main() { return 9; }",
    "app/input/x.bin": np.arange(8, dtype=np.float32).tobytes(),
}


def run_several(path):
    files = {n: data if isinstance(data, bytes) else data.encode() for n, data in SEVERAL.items()}
    assert finding_from(ac.run_program, files).phrase == "which_main"
    return ac.run_program(files, main="app/main.cpp", defines={"FACTOR": 6}, arguments=[path])


def test_several_files_and_two_launches():
    result = run_several("../input/x.bin")
    microseconds = sum(run.time_us for run in result.runs)
    assert result.stdout == f"launched kernel kernel {microseconds:.2f}"
    assert list(result.files) == ["output/y.bin"]
    y = np.frombuffer(result.files["output/y.bin"], np.float32)
    assert y.tolist() == [*range(0, 24, 3), *range(0, 48, 6)]


def test_no_path_leads_to_a_real_file(tmp_path):
    (tmp_path / "x.bin").write_bytes(bytes(32))
    result = run_several(str(tmp_path / "x.bin"))
    assert (result.exit_code, result.findings[0].phrase) == (3, "missing_file")


BACK = "aclrtMemcpy(host, 64, y, 32, ACL_MEMCPY_DEVICE_TO_HOST);"
LAUNCH = "copy<<<1, nullptr, stream>>>(x, y, 8);"
WAIT = "aclrtSynchronizeStream(stream);"
FOLLOW = f"""aclrtStream other; aclrtEvent done;
    aclrtCreateStream(&other), aclrtCreateEvent(&done); {LAUNCH}
    aclrtRecordEvent(done, stream), aclrtStreamWaitEvent(other, done);"""
MISTAKES = {
    "not_synchronised": f"{LAUNCH}\n{BACK} // here\n{WAIT}",
    "never_synchronised": f"{LAUNCH} // here",
    "copied_unwritten": f"{LAUNCH}{WAIT}\n{BACK.replace('32', '64')} // here",
    "host_pointer_in_launch": "copy<<<1, nullptr, stream>>>(host, y, 8); // here",
    "device_pointer_on_host": "return *(volatile uint8_t*)x; // here",
    "block_count": "copy<<<0, nullptr, stream>>>(x, y, 8); // here",
    "no_such_stream": f"aclrtDestroyStream(stream);\n{LAUNCH} // here",
    "copy_too_long": "aclrtMemcpy(y + 8, 64, x, 64, ACL_MEMCPY_DEVICE_TO_DEVICE); // here",
    "copy_kind": "aclrtMemcpy(host, 64, x, 64, ACL_MEMCPY_HOST_TO_DEVICE); // here",
    "not_device_memory": f"aclrtFree(y);\n{BACK} // here",
    "not_allocated": "aclrtFree(y);\naclrtFree(y); // here",
    "empty_allocation": "aclrtMalloc((void**)&x, 0, ACL_MEM_MALLOC_HUGE_FIRST); // here",
    "device_memory_limit": "aclrtMalloc((void**)&x, 1 << 25, ACL_MEM_MALLOC_HUGE_FIRST); // here",
    "host_memory_limit": "aclrtMallocHost((void**)&x, -1); // here",
    "host_printed_limit": 'while (true) printf("again"); // here',
    "file_bytes_limit": 'FILE* f = fopen("a", "w");\nfseek(f, 1 << 20, 0), fputc(1, f); // here',
    "kernel_call_on_host": "AscendC::PipeBarrier<PIPE_ALL>(); // here",
    "not_an_entry": "putchar<<<1, nullptr, stream>>>(1); // here",
    "unsupported_name": "constexpr auto k = putchar; k<<<1, nullptr, stream>>>(1); // here",
    "crash_assertion": "assert(x == y); // here",
    "crash_host_trap": "abort(); // here",
    "host_lacks": 'system("python3 gen_data.py"); // here',
}
KERNELS = {
    "global_overrun": "copy<<<1, nullptr, stream>>>(x, y, 24);",
    "never_sent": f"copy<<<1, nullptr, stream>>>(y, x, 8);{WAIT}",
    "host_call_in_kernel": "chatty<<<1, nullptr, stream>>>();",
}
OTHERS = {
    "old_event": f"""aclrtEvent event;
        aclrtCreateEvent(&event);
        for (int n = 0; n < 20; n++) {{ {LAUNCH} }}
        aclrtRecordEvent(event, stream); {WAIT}
        aclrtMemset(x, 64, 1, 64); {LAUNCH}
        aclrtSynchronizeEvent(event); {BACK} {WAIT}""",
    "only_the_stream_waits": f"{FOLLOW} {BACK} {WAIT}",
    "copied_on_the_waiting_stream": f"""{FOLLOW}
        aclrtMemcpyAsync(host, 64, y, 32, ACL_MEMCPY_DEVICE_TO_HOST, other);
        aclrtSynchronizeStream(other); {BACK}""",
    "memset_on_no_stream": "aclrtDestroyStream(stream); aclrtMemsetAsync(x, 64, 0, 64, stream);",
    "appended": """FILE* f = fopen("a.bin", "a");
        fputs("ab", f), rewind(f), fputs("c", f), fclose(f);""",
    "removed_files": """for (int n = 0; n < 3; n++) {
        FILE* f = fopen("a.bin", "w");
        fseek(f, 1 << 19, 0), fputc(1, f), fclose(f), remove("a.bin"); }""",
    "removed_while_open": """FILE *f = fopen("a.bin", "w"), *g = fopen("a.bin", "r");
        fseek(f, 1 << 19, 0), fputc(1, f), fflush(f), remove("a.bin"), fclose(f), fclose(g);
        f = fopen("b.bin", "w"), fseek(f, 1 << 20, 0), fputc(1, f), fclose(f);""",
}
CHOOSING = {
    "main.asc": f"""{PRELUDE}#include "acl/acl.h"
    __global__ __aicore__ void copy(GM_ADDR from, GM_ADDR to, uint32_t count) {{
        TPipe pipe;
        store(to, load<float>(from, count), count);
    }}
    __global__ __aicore__ void chatty() {{ puts("hello"); }}
    int main(int, char** arguments) {{
        uint8_t host[64] = {{}}, *x, *y;
        aclrtStream stream;
        if (arguments[1][0] != '-') aclrtSetDevice(0);
        aclrtCreateStream(&stream); // no_device
        aclrtMalloc((void**)&x, 64, ACL_MEM_MALLOC_HUGE_FIRST);
        aclrtMalloc((void**)&y, 64, ACL_MEM_MALLOC_HUGE_FIRST);
        aclrtMemset(x, 64, 0, 64);
        {switch(MISTAKES | KERNELS | OTHERS, "atoi(arguments[1])")}
    }}""".encode()
}


def run_case(name):
    names = [*MISTAKES, *KERNELS, *OTHERS]
    number = names.index(name) if name in names else -1
    return ac.run_program(CHOOSING, arguments=[str(number)], limits=LIMITS)


@pytest.mark.parametrize("phrase", [*MISTAKES, "no_device"])
def test_a_mistake_is_found_at_its_line(phrase):
    finding = finding_from(run_case, phrase)
    assert (finding.phrase, (finding.file, finding.line)) == (phrase, place(CHOOSING, phrase))
    assert "5070" not in finding.hardware("en")  # those are the codes of a kernel's faults


def test_a_kernels_error_stops_the_program():
    stop = host_error(run_case, "global_overrun")
    assert (stop.findings[0].kind, stop.findings[0].values["tensor"]) == ("global-overrun", "from")
    assert stop.runs == [stop.run]
    assert finding_from(run_case, "host_call_in_kernel").phrase == "host_call_in_kernel"


def test_an_event_does_not_wait_for_a_launch_that_came_after_it():
    assert finding_from(run_case, "old_event").phrase == "not_synchronised"


def test_a_stream_that_waits_for_an_event_does_not_hold_up_the_host():
    assert finding_from(run_case, "only_the_stream_waits").phrase == "not_synchronised"
    assert run_case("copied_on_the_waiting_stream").findings == []


def test_a_memset_needs_a_live_stream():
    assert finding_from(run_case, "memset_on_no_stream").phrase == "no_such_stream"


def test_a_file_opened_to_append_is_always_written_at_its_end():
    assert run_case("appended").files == {"a.bin": b"abc"}


def test_a_removed_file_gives_its_room_back_exactly_once():
    assert run_case("removed_files").files == {}
    assert finding_from(run_case, "removed_while_open").phrase == "file_bytes_limit"


def test_device_memory_starts_unwritten():
    finding = finding_from(run_case, "never_sent")
    assert (finding.kind, finding.values["spoilt"]) == ("uninitialised", 8)  # floats, not bytes


def test_what_the_tiling_header_brings_with_it():
    source = b"""#include "tiling/tiling_api.h"
    BEGIN_TILING_DATA_DEF(Data) TILING_DATA_FIELD_DEF(int64_t, size); END_TILING_DATA_DEF;
    REGISTER_TILING_DATA_CLASS(Any, Data)
    int main() {
        Data data;
        int64_t saved;
        data.set_size(ge::Shape({2, 3}).GetShapeSize() * ge::GetSizeByDataType(ge::DT_FLOAT16));
        auto platform = platform_ascendc::PlatformAscendCManager::GetInstance(SOC_VERSION);
        data.SaveToBuffer(&saved, sizeof(saved));
        return saved + platform->GetCoreNumAic();
    }"""
    assert ac.run_program({"a.asc": source}, chip="910B3").exit_code == 12 + 20


def test_cores_of_a_program_can_wait_for_each_other():
    source = f"""{PRELUDE}#include "acl/acl.h"
    __global__ __aicore__ void pass_on(GM_ADDR data) {{
        TPipe pipe;
        auto tile = local<int32_t>(8);
        Duplicate(tile, int32_t(GetBlockIdx() + 5), 8);
        store(data + 32 * GetBlockIdx(), tile, 8);
        SyncAll();
        printf("%d ", load<int32_t>(data + 32 * (1 - GetBlockIdx()), 8).GetValue(0));
    }}
    int main() {{
        std::vector<uint8_t*> data(1);
        aclrtSetDevice(0);
        aclrtMalloc((void**)&data[0], 64, ACL_MEM_MALLOC_HUGE_FIRST);
        pass_on<<<2>>>(data[0]);
        return aclrtSynchronizeDevice();
    }}"""
    assert sorted(ac.run_program({"a.asc": source.encode()}).stdout.split()) == ["5", "6"]


@pytest.mark.parametrize(
    ("text", "kind", "phrase"),
    [
        ('#include "aclnnop/aclnn_add.h"\nint main() {}', "unsupported", "host_lacks"),
        ("int main() { aclmdlLoadFromFile(); }", "unsupported", "host_lacks"),
        ("#include <unistd.h>\nint main() { return isatty(1); }", "unsupported", "host_lacks"),
        ("#include <thread>\nint main() { std::thread t; }", "unsupported", "host_lacks"),
        ("int main() { return (1UL << 32) > 0; }", "unsupported", "narrow_long"),
        ("int missing(int);\nint main() { return missing(1); }", "compile", "never_defined"),
        (f'#include "{EXAMPLE.as_posix()}"\nint main() {{}}', "compile", "header_not_found"),
        ("void f() {}", "compile", "no_main"),
    ],
)
def test_what_cannot_be_built(text, kind, phrase):
    finding = finding_from(ac.run_program, {"main.cpp": text.encode()})
    assert (finding.kind, finding.file, finding.phrase) == (kind, "main.cpp", phrase)
