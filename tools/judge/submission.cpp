#include "tools/judge/submission.hpp"

#include <exception>
#include <stdexcept>
#include <thread>
#include <utility>

#include "support/files.hpp"
#include "tools/judge/describe.hpp"
#include "tools/judge/results.hpp"

namespace judge {
namespace {

// Loop iterations and threads started, for one case. Counting them ends an endless loop at the same point on
// every machine. The workbook's own solutions use less than a tenth of it.
constexpr const char* most_steps = "20000000";
constexpr const char* report_file = "report";
constexpr std::size_t most_output = std::size_t{1} << 20;

// How `cuda-emulator build`, and a sandbox or the command for nvcc, say that the trouble is their own.
constexpr int wrong_call = 2;
constexpr int cannot_check = 4;
constexpr int tool_failed = 125;

support::ProcessOptions options_for(const Settings& settings) {
    support::ProcessOptions options;
    options.directory = settings.work;
    options.timeout_seconds = settings.wall_limit;
    options.output_limit = most_output;
    options.environment = {{"TMPDIR", "."}};
    return options;
}

// In GCC's and Microsoft's words, or in Clang's.
bool lacks_header(const std::string& messages) {
    return messages.find("No such file") != std::string::npos ||
           messages.find("file not found") != std::string::npos;
}

Failure compile_failure(const char* reason, const char* heading, const support::ProcessResult& compiler) {
    if (compiler.timed_out) {
        return {"wall-limit", "Compiling it took too long, and was stopped.\n"};
    }
    std::string messages;
    bool blames_harness = false;
    for (const std::string& line : support::split_lines(compiler.output)) {
        const bool names_harness = line.find("harness.") != std::string::npos;
        // The emulator turns a kernel's body into a lambda, which the learner never wrote.
        if (line.rfind("In file included from", 0) != 0 &&
            line.find("In lambda function") == std::string::npos) {
            blames_harness = blames_harness || (names_harness && line.find("error") != std::string::npos);
            messages += line + "\n";
        }
    }
    const char* advice = "";
    if (blames_harness) {
        advice = "The harness calls your code. Keep the names and the parameters that the starter has.\n";
    } else if (lacks_header(messages)) {
        advice = "An answer may include CUDA, the standard library and common/. Paste in anything else.\n";
    }
    return {reason, heading + excerpt(messages, 24) + advice};
}

// Removes from `text` all up to and including `mark`, and returns what came before the mark.
std::string take_until(std::string& text, const std::string& mark, bool& found) {
    const std::size_t at = text.find(mark);
    found = at != std::string::npos;
    std::string taken = text.substr(0, at);
    text.erase(0, found ? at + mark.size() : at);
    return taken;
}

}  // namespace

MaybeFailure compile(const Settings& settings) {
    const support::ProcessOptions options = options_for(settings);
    support::ProcessResult built;
    support::ProcessResult by_nvcc;
    std::string cannot_start[2];
    const auto start = [&](const std::vector<std::string>& command, support::ProcessResult& result,
                           std::string& error) {
        try {
            result = command.empty() ? result : support::run_process(command, options);
        } catch (const std::exception& exception) {
            error = exception.what();
        }
    };
    std::thread second_opinion([&] { start(settings.nvcc, by_nvcc, cannot_start[1]); });
    start(settings.compile, built, cannot_start[0]);
    second_opinion.join();

    if (!cannot_start[0].empty() || !cannot_start[1].empty()) {
        throw std::runtime_error(cannot_start[0] + cannot_start[1]);
    }
    const bool driver_gave_up = !settings.on_gpu && (built.crashed || built.exit_status == wrong_call ||
                                                     built.exit_status == cannot_check);
    if (driver_gave_up || built.exit_status == tool_failed || by_nvcc.exit_status == tool_failed) {
        throw std::runtime_error(by_nvcc.exit_status == tool_failed ? by_nvcc.output : built.output);
    }
    if (!built.succeeded()) {
        return compile_failure("compile-error", "It does not compile:\n", built);
    }
    if (!by_nvcc.succeeded()) {
        return compile_failure("illegal-cuda",
                               "The emulator would run it, but nvcc says that it is not CUDA:\n", by_nvcc);
    }
    return std::nullopt;
}

std::vector<Observation> run(const Settings& settings, unsigned part, const std::vector<const Case*>& calls) {
    const std::string folder = settings.work + "/";
    const std::size_t count = settings.on_gpu ? calls.size() : 1;
    std::vector<std::string> command = settings.run;
    for (std::size_t i = 0; i < count; ++i) {
        command.push_back("case-" + std::to_string(i));
        support::write_file(folder + command.back(), input_file(*calls[i], part));
    }
    support::write_file(folder + outputs_file, "");
    support::write_file(folder + report_file, "");

    support::ProcessOptions options = options_for(settings);
    options.environment.emplace_back("CUDA_EMULATOR_REPORT", report_file);
    options.environment.emplace_back("CUDA_EMULATOR_MAX_STEPS", most_steps);
    options.environment.emplace_back("CUDA_EMULATOR_MEMORY_MB", "32");
    support::ProcessResult process = support::run_process(command, options);
    if (process.exit_status == tool_failed && support::read_file(folder + report_file).empty()) {
        throw std::runtime_error(process.output);
    }

    std::string output = std::exchange(process.output, "");
    const std::string results = support::read_file(folder + outputs_file);
    std::size_t results_used = 0;
    std::vector<Observation> seen;
    for (bool goes_on = true; goes_on && seen.size() < count;) {
        const std::size_t bytes = result_bytes(*calls[seen.size()]);
        Observation& call = seen.emplace_back();
        call.process = process;
        call.signature_fits = output.find(signature_mark) == std::string::npos;
        call.printed = call.signature_fits ? take_until(output, returned_mark, call.returned) : "";
        call.printed_late = take_until(output, finished_mark, goes_on);
        goes_on = goes_on && results.size() - results_used >= bytes;
        if (goes_on) {
            call.results = results.substr(results_used, bytes);
            results_used += bytes;
            goes_on = call_result(*call.results).cuda_error[0] == '\0';
        }
    }
    if (!settings.on_gpu) {
        seen[0].report = cuda_emulator::read_report(support::read_file(folder + report_file));
    }
    return seen;
}

}  // namespace judge
