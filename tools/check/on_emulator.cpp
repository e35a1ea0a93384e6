#include <cstdio>
#include <stdexcept>
#include <thread>

#include "check/diagnostics.hpp"
#include "check/request.hpp"
#include "check/text.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace check {
namespace {

using cuda_emulator::Ending;
using support::ProcessResult;

constexpr int compile_limit_seconds = 300;

// The exit statuses of `cuda-emulator build`. The command for nvcc shares the first.
constexpr int compile_error = 1;
constexpr int needs_a_gpu = 3;

ProcessResult compile(std::vector<std::string> command, const Request& request, const std::string& output) {
    command.insert(command.end(), request.compiler_options.begin(), request.compiler_options.end());
    command.insert(command.end(), {request.source, "-o", output});
    support::ProcessOptions options;
    options.timeout_seconds = compile_limit_seconds;
    try {
        return support::run_process(command, options);
    } catch (const std::runtime_error& error) {
        ProcessResult failed;
        failed.exit_status = -1;
        failed.output = std::string(error.what()) + "\n";
        return failed;
    }
}

// -cuda does every step that can refuse CUDA, and leaves out the host compiler's, which the emulator's
// covers.
ProcessResult compile_with_nvcc(const Request& request) {
    std::vector<std::string> command = request.nvcc;
    command.insert(command.end(), {"-cuda", "-x", "cu"});
    return compile(command, request, request.scratch + ".ii");
}

void add_nvcc_verdict(const ProcessResult& nvcc, const Request& request, Outcome& outcome) {
    if (request.mode == Mode::traffic_only) {
        return;
    }
    if (request.nvcc.empty()) {
        outcome.caveats.emplace_back(
            "No nvcc compiled this file, and the emulator accepts some CUDA that nvcc refuses.");
        return;
    }
    if (nvcc.succeeded()) {
        return;
    }
    if (nvcc.exit_status != compile_error || nvcc.timed_out) {
        outcome.caveats.push_back(
            "nvcc could not say whether this is legal CUDA, through no fault of the file: " +
            (nvcc.timed_out ? "it did not finish in five minutes." : trimmed(nvcc.output)));
        return;
    }
    std::vector<Finding> errors = read_compiler_errors(nvcc.output, "illegal-cuda");
    if (errors.empty()) {
        Finding whole;
        whole.kind = "illegal-cuda";
        whole.place.source.file = request.source;
        whole.message = nvcc.output;
        errors.push_back(whole);
    }
    for (Finding& error : errors) {
        error.message = "nvcc refuses this: " + error.message;
    }
    errors.back().advice = "The emulator accepts this code, but it cannot be built for a GPU.";
    outcome.findings.insert(outcome.findings.begin(), errors.begin(), errors.end());
}

Outcome not_built(const ProcessResult& build) {
    std::fputs(build.output.c_str(), stderr);
    Outcome outcome;
    if (build.exit_status == compile_error) {
        outcome.findings = read_compiler_errors(build.output, "compile-error");
        outcome.unfinished = "The program does not compile.";
    } else if (build.exit_status == needs_a_gpu) {
        outcome.unfinished =
            "The program uses CUDA that the emulator lacks. On a machine with a GPU, pass --backend cuda.";
    } else {
        outcome.unfinished =
            build.timed_out ? "Compiling did not finish in five minutes."
                            : "The emulator failed, through no fault of the program; the reason is above.";
    }
    return outcome;
}

Outcome run(const std::string& program, const Request& request) {
    const std::string report_path = request.scratch + ".report";
    support::write_file(report_path, "");  // An earlier run's report must never pass for this one's.

    std::vector<std::string> command{program};
    command.insert(command.end(), request.arguments.begin(), request.arguments.end());
    support::ProcessOptions options;
    options.capture = request.mode == Mode::traffic_only;
    options.inherit_input = request.mode == Mode::full;
    options.timeout_seconds = request.time_limit_seconds;
    options.environment = {{"CUDA_EMULATOR_REPORT", report_path}};
    const ProcessResult result = support::run_process(command, options);

    const auto written = cuda_emulator::read_report(support::read_file(report_path));
    const cuda_emulator::Report report = written.value_or(cuda_emulator::Report{});
    Outcome outcome{report.findings, report.notes, report.traffic, "", {}, true, result.exit_status};
    if (result.timed_out) {
        outcome.unfinished = out_of_time(request);
    } else if (!written) {
        outcome.unfinished =
            "The program ended with status " + std::to_string(result.exit_status) + " and left no report.";
    } else if (report.ending == Ending::running) {
        outcome.unfinished = result.crashed ? "The program crashed or was killed."
                                            : "The program left without returning from main or calling exit.";
    } else if (report.ending != Ending::exited) {
        outcome.unfinished = report.reason.empty() ? "The program did not reach its end." : report.reason;
    } else if (report.kernels.empty() && report.findings.empty()) {
        outcome.caveats.emplace_back(
            "The program ran no kernel of its own, so only its host code was checked.");
    }
    return outcome;
}

}  // namespace

Outcome check_on_emulator(const Request& request) {
    if (!request.program.empty()) {
        return run(request.program, request);
    }
    ProcessResult nvcc;
    std::thread beside([&] {
        if (!request.nvcc.empty()) {
            nvcc = compile_with_nvcc(request);
        }
    });
    const std::string program = request.scratch + ".exe";
    const ProcessResult build = compile({request.driver, "build", "--check"}, request, program);
    Outcome outcome;
    try {
        outcome = build.succeeded() ? run(program, request) : not_built(build);
    } catch (const std::runtime_error& error) {
        outcome.unfinished = error.what();
    }
    beside.join();
    if (build.succeeded()) {
        add_nvcc_verdict(nvcc, request, outcome);
    } else if (build.exit_status == compile_error && !request.nvcc.empty() && nvcc.succeeded()) {
        outcome.unfinished =
            "The program does not compile for the emulator, although nvcc accepts its CUDA. If it uses CUDA "
            "that the emulator lacks, it needs a GPU: pass --backend cuda there.";
    }
    return outcome;
}

}  // namespace check
