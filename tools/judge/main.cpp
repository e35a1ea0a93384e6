// Judges one file against one exercise. The learner's code runs in other processes, which get inputs and hand
// back outputs; only this one knows what the outputs should be. Exit status: 0 passed, 1 failed, 2 no
// verdict.

#include <cstdio>
#include <exception>
#include <stdexcept>

#include "check/diagnostics.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "tools/judge/assess.hpp"
#include "tools/judge/case_file.hpp"
#include "tools/judge/describe.hpp"
#include "tools/judge/results.hpp"
#include "tools/judge/technique.hpp"

namespace judge {
namespace {

using support::Json;

struct PartVerdict {
    MaybeFailure failure;
    cuda_emulator::Report report;  // Of the failing case, or else of the last.
    std::string counts;
    std::string last_case;
    double milliseconds = 0;
};

// The seed comes on standard input because any user can read a command line.
std::string read_seed() {
    char seed[21] = {};
    if (std::scanf("%20[0-9]", seed) != 1) {
        throw std::runtime_error("standard input must hold the seed, a whole number");
    }
    return seed;
}

// The file is gone again before any of the learner's code is compiled or run.
std::vector<Case> make_cases(const Settings& settings) {
    support::ProcessOptions options;
    options.timeout_seconds = settings.wall_limit;
    // On Windows, the reference gets its arguments in a code page that may be unable to spell the folder.
    const std::size_t name = settings.secret.find_last_of("/\\") + 1;
    options.directory = settings.secret.substr(0, name);
    const support::ProcessResult made = support::run_process(
        {settings.reference, read_seed(), settings.on_gpu ? "gpu" : "emulator", settings.secret.substr(name)},
        options);
    std::vector<Case> cases;
    const bool read =
        made.succeeded() && CaseFile(settings.secret.c_str(), CaseFile::Mode::read).transfer(cases);
    std::remove(settings.secret.c_str());
    if (!read) {
        throw std::runtime_error("the exercise's cases.cpp failed, with status " +
                                 std::to_string(made.exit_status) + "\n" + made.output);
    }
    return cases;
}

std::vector<std::vector<const Case*>> sort_into_parts(const std::vector<Case>& cases,
                                                      const std::vector<Part>& parts) {
    std::vector<std::vector<const Case*>> sorted(parts.size());
    for (const Case& call : cases) {
        std::size_t part = 0;
        while (part < parts.size() && parts[part].name != call.part &&
               !(call.part.empty() && parts.size() == 1)) {
            ++part;
        }
        if (part == parts.size()) {
            throw std::runtime_error("cases.cpp has a case of the part '" + call.part +
                                     "', which exercise.ini lacks");
        }
        for (const Argument& array : call.arguments) {
            if (array.role == Role::in_out && array.before.size() != array.after.size()) {
                throw std::runtime_error("cases.cpp gives " + array.name + " two different lengths");
            }
        }
        sorted[part].push_back(&call);
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (sorted[part].empty()) {
            throw std::runtime_error("cases.cpp has no case of the part '" + parts[part].name + "'");
        }
    }
    return sorted;
}

PartVerdict judge_part(const Settings& settings, unsigned part, std::vector<const Case*> waiting,
                       const check::Printer& printer) {
    if (settings.on_gpu) {
        waiting.push_back(waiting.back());  // The second run of the last case is warm, and is the one timed.
    }
    PartVerdict verdict;
    while (!waiting.empty()) {
        for (Observation& seen : run(settings, part, waiting)) {
            const Case& call = *waiting.front();
            waiting.erase(waiting.begin());
            if (seen.report) {
                drop_harness(*seen.report);
                verdict.report = *seen.report;
            }
            const std::string description = describe_case(call);
            verdict.failure = assess(call, seen, settings.on_gpu, printer);
            if (verdict.failure) {
                verdict.failure->text.insert(0, "The first case that fails: " + description + "\n");
                return verdict;
            }
            verdict.counts = seen.report ? describe_limits(call, *seen.report) : "";
            verdict.last_case = description.substr(0, description.find('\n'));
            verdict.milliseconds = seen.results ? call_result(*seen.results).milliseconds : 0;
        }
    }
    return verdict;
}

// A report can name any file, by way of #line, so only the learner's own lines are ever quoted.
check::Printer printer_for(const Settings& settings) {
    const auto lines = support::split_lines(support::read_file(settings.work + "/" + settings.source));
    const auto read_line = [lines, name = settings.source](const cuda_emulator::SourceLine& place) {
        const bool is_there = place.line >= 1 && static_cast<std::size_t>(place.line) <= lines.size();
        const bool is_theirs = place.file.substr(place.file.find_last_of("/\\") + 1) == name;
        return is_there && is_theirs ? lines[place.line - 1] : std::string();
    };
    return {read_line, settings.colour};
}

bool judge_submission(const Settings& settings) {
    const std::vector<Case> cases = make_cases(settings);
    const auto cases_of_part = sort_into_parts(cases, settings.parts);
    const check::Printer printer = printer_for(settings);
    const MaybeFailure not_compiled = compile(settings);

    bool passed = true;
    double earned = 0;
    double possible = 0;
    std::vector<Json> parts;
    std::vector<Json> findings;
    std::vector<Json> traffic;
    if (not_compiled) {
        for (auto& error : check::read_compiler_errors(not_compiled->text, not_compiled->reason)) {
            std::string& file = error.place.source.file;
            file.erase(0, file.find_first_not_of(' '));  // The feedback is indented.
            findings.push_back(check::to_json(error));
        }
    }
    for (unsigned i = 0; i < settings.parts.size(); ++i) {
        PartVerdict verdict;
        verdict.failure = not_compiled;
        if (!not_compiled) {
            verdict = judge_part(settings, i, cases_of_part[i], printer);
        }
        const Failure failure = verdict.failure.value_or(Failure{});
        passed = passed && !verdict.failure;
        earned += verdict.failure ? 0 : settings.parts[i].weight;
        possible += settings.parts[i].weight;
        parts.push_back(
            Json::object({{"name", settings.parts[i].name},
                          {"weight", settings.parts[i].weight},
                          {"passed", !verdict.failure},
                          {"reason", failure.reason},
                          {"feedback", failure.text},
                          {"counts", verdict.counts},
                          {"last_case", verdict.last_case},
                          {"milliseconds", settings.on_gpu ? Json(verdict.milliseconds) : Json()}}));
        for (const cuda_emulator::Finding& finding : verdict.report.findings) {
            findings.push_back(check::to_json(finding));
        }
        for (const cuda_emulator::Traffic& row : verdict.report.traffic) {
            traffic.push_back(check::to_json(row));
        }
    }
    support::write_file(settings.json, Json::object({{"format", 1},
                                                     {"passed", passed},
                                                     {"score", earned / possible},
                                                     {"parts", Json::array(parts)},
                                                     {"findings", Json::array(findings)},
                                                     {"traffic", Json::array(traffic)}})
                                           .text());
    return passed;
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) {
    try {
        return judge::judge_submission(judge::parse_settings({argv + 1, argv + argc})) ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
