// The parts of cuda-check that need no program to run: its pictures, and its reading of other tools' output.
#include <catch2/catch_test_macros.hpp>

#include "check/diagnostics.hpp"
#include "check/lane_map.hpp"
#include "check/text.hpp"

using check::contains;
using check::draw_svg;
using check::transfers_of;

namespace {

check::Traffic request(const char* space, unsigned bytes, int (*offset_of)(int lane)) {
    check::Traffic row;
    row.source = {"k.cu", 1};
    row.space = space;
    row.operation = "load";
    row.sample.active_lanes = 0xffffffff;
    row.sample.bytes_per_lane = bytes;
    for (int lane = 0; lane < check::warp_lanes; ++lane) {
        row.sample.offsets[lane] = offset_of(lane);
    }
    return row;
}

std::string made_up_source(const check::SourceLine& where) {
    const char* lines[] = {"",
                           "__global__ void fill(int* p) {",
                           "    fill<<<1, 2048>>>(p);",
                           "    cudaFree(p);",
                           "    if (cudaFree(p)) {",
                           "    p[i] = 0;"};
    return where.file == "k.cu" ? lines[where.line] : "";
}

// The logs below are what compute-sanitizer 2025.3 printed on an H100, with shorter names and without
// prefixes.
check::SanitizerLog read(const std::vector<std::string>& lines) {
    std::string log;
    for (const std::string& line : lines) {
        log += "========= " + line + "\r\n";
    }
    return check::read_sanitizer_log(log, made_up_source);
}

std::string failed(const std::string& call) {
    return "Program hit cudaErrorInvalidValue (error 1) due to \"invalid argument\" on CUDA API call to " +
           call + ".";
}

const std::string summary = "ERROR SUMMARY: 1 error";

}  // namespace

TEST_CASE("A picture has as many sectors or wavefronts as Nsight Compute counted") {
    CHECK(transfers_of(request("global", 4, [](int lane) { return 4 * lane + 4; })).size() == 5);
    CHECK(transfers_of(request("global", 16, [](int lane) { return 16 * lane; })).size() == 16);
    CHECK(transfers_of(request("global", 1, [](int lane) { return lane; })).size() == 1);
    CHECK(transfers_of(request("shared", 4, [](int lane) { return 128 * lane; })).size() == 32);
    CHECK(transfers_of(request("shared", 4, [](int lane) { return 132 * lane; })).size() == 1);
    CHECK(transfers_of(request("shared", 16, [](int lane) { return 32 * lane; })).size() == 8);
    CHECK(transfers_of(request("shared", 16, [](int lane) { return lane % 8 * 16; })).size() == 4);
    CHECK(transfers_of(request("shared", 16, [](int lane) { return lane / 8 * 16; })).size() == 2);
}

TEST_CASE("A picture puts each lane on its word") {
    const check::Printer printer;
    CHECK(contains(printer.picture(request("global", 4, [](int lane) { return 8 * lane - 8; })),
                   "     byte -32 [ .  .  .  .  .  .  0  . ]       byte 0 [ 1  .  2  .  3  .  4  . ]\n"));
    CHECK(contains(printer.picture(request("shared", 4, [](int lane) { return lane / 16 * 128 + 4; })),
                   "  wavefront  2 | . 16+ .  ."));
}

TEST_CASE("A user's text cannot drive the terminal or the SVG") {
    const check::Printer printer{[](const check::SourceLine&) { return "\033[2J</text><script>&"; }};
    check::Finding finding;
    finding.place.source = {"\033[31m.cu", 1};
    finding.message = finding.kind = finding.place.kernel = "\033[H";
    CHECK_FALSE(contains(printer.finding(finding), "\033"));
    CHECK(contains(draw_svg({request("global", 4, [](int) { return 0; })}, printer),
                   ">[2J&lt;/text&gt;&lt;script&gt;&amp;<"));
}

TEST_CASE("Compilers' errors are read with their lines, whatever the path") {
    const auto errors = check::read_compiler_errors(
        "C:\\a (1)\\k.cu(3): error: not allowed\nC:\\a (1)\\k.cu(3): error: the same line\nk.cu(4): warning: "
        "no\n"
        "C:/k.cu:12:5: fatal error: x.h: No such file\ncollect2: error: ld returned 1\n",
        "kind");
    REQUIRE(errors.size() == 2);
    CHECK(errors[0].place.source.file == "C:\\a (1)\\k.cu");
    CHECK(errors[0].place.source.line == 3);
    CHECK(errors[1].place.source.file == "C:/k.cu");
    CHECK(errors[1].place.source.line == 12);
    CHECK(errors[1].message == "x.h: No such file");
}

TEST_CASE("A bad address is one finding on the user's line, without the failures that follow from it") {
    const std::vector<std::string> access{
        "Invalid __global__ atomic of size 4 bytes",
        "    at atomicAdd(int *, int)+0x80 in device_atomic_functions.hpp:107",
        "    by thread (128,0,0) in block (0,0,0)",
        "    Access to 0x7fb2a67ffe00 is out of bounds",
        "    and is 512 bytes before the nearest allocation at 0x7fb2a6800000 of size 1,024 bytes",
        "        Device Frame: fill(int *)+0x30 in k.cu:5",
        "        Host Frame: main in k.cu:2 [0x90a5] in k"};
    std::vector<std::string> lines = access;
    lines.insert(lines.end(), access.begin(), access.end());
    lines.insert(lines.end(), {failed("cudaFree"), "        Host Frame: main in k.cu:3 [0x90aa] in k",
                               "Leaked 1,024 bytes at 0x7fb2a6800000", summary});

    const check::SanitizerLog log = read(lines);
    REQUIRE(log.findings.size() == 1);
    CHECK(log.findings[0].kind == "out-of-bounds");
    CHECK(log.findings[0].place.source.line == 5);
    CHECK(log.findings[0].place.kernel == "fill");
    CHECK(log.findings[0].count == 2);
    CHECK(log.notes.empty());

    lines[4] =
        "    and is 45,866,471,606,688 bytes before the nearest allocation at 0x7fa922280000 of size 65,536 "
        "bytes";
    CHECK(read(lines).findings[0].kind == "host-pointer");
    lines[3] = "    Access to 0x7f1e72800004 is misaligned";
    CHECK(read(lines).findings[0].kind == "misaligned");
}

TEST_CASE("The other three tools' reports get their kinds") {
    const check::SanitizerLog log =
        read({"Warning: Race reported between Write access at fill(int *)+0xb0 in k.cu:5",
              "    and Read access at fill(int *)+0xc0 in k.cu:4 [512 hazards]",
              "Uninitialized __global__ memory read of size 4 bytes", "    at fill(int *)+0x50 in k.cu:5",
              "Barrier error detected. Divergent thread(s) in warp.", "    at fill(int *)+0x80 in k.cu:5",
              summary});
    REQUIRE(log.findings.size() == 3);
    CHECK(log.findings[0].kind == "race");
    CHECK(log.findings[0].other.source.line == 4);
    CHECK(log.findings[1].kind == "uninitialized");
    CHECK(log.findings[2].kind == "divergent-barrier");
}

TEST_CASE("A failed call is a finding only if the program does not look at it") {
    const std::string stub = "        Host Frame: fill(int*) in k.cu:1 [0xa7e3] in k";
    const auto from_line = [](int line) {
        return "        Host Frame: main in k.cu:" + std::to_string(line) + " [0x9b47] in k";
    };
    const check::SanitizerLog launch = read({failed("cudaLaunchKernel"), stub, from_line(2), summary});
    REQUIRE(launch.findings.size() == 1);
    CHECK(launch.findings[0].place.source.line == 2);
    CHECK(read({failed("cudaLaunchKernel"), from_line(2), failed("cudaGetLastError"), summary})
              .findings.empty());
    CHECK(read({failed("cudaFree"), from_line(3), summary}).findings.size() == 1);
    CHECK(read({failed("cudaFree"), from_line(4), summary}).findings.empty());
}

TEST_CASE("A refusal to start keeps its first line, which has the fix") {
    const char* const fix = "Error: Please run EnableDebuggerInterface.bat as an administrator";
    const char* const symptom = "Error: Device not supported";
    const std::string problem =
        read({fix, symptom, symptom, "Error: process didn't terminate successfully", summary}).problem;
    CHECK(problem.find("EnableDebuggerInterface.bat") < problem.find("Device not supported"));
    CHECK(problem.find("Device not supported") == problem.rfind("Device not supported"));
}

TEST_CASE("A log that is cut short, or that says something unknown, is never taken as clean") {
    CHECK(read({"COMPUTE-SANITIZER", "ERROR SUMMARY: 0 errors"}).problem.empty());
    CHECK_FALSE(read({"COMPUTE-SANITIZER"}).problem.empty());
    CHECK(contains(read({"Error: Device not supported", summary}).problem, "Device not supported"));
    CHECK(contains(read({"Error: process didn't terminate successfully", summary}).problem, "crashed"));
}
