#include "check/diagnostics.hpp"
#include "check/text.hpp"
#include "support/files.hpp"

namespace check {
namespace {

// One report: its first line, and the indented ones under it.
struct Entry {
    std::string title;
    std::vector<std::string> details;

    std::string detail(std::string_view start) const {
        const auto found = std::find_if(details.begin(), details.end(),
                                        [&](const std::string& line) { return starts_with(line, start); });
        return found == details.end() ? "" : *found;
    }
};

std::vector<Entry> split_entries(const std::string& log) {
    constexpr std::string_view prefix = "========= ";
    std::vector<Entry> entries;
    for (const std::string& line : support::split_lines(log)) {
        if (!starts_with(line, prefix) || line.size() == prefix.size()) {
            continue;
        }
        const std::string text = trimmed(line.substr(prefix.size()));
        if (line[prefix.size()] != ' ') {
            entries.push_back({text, {}});
        } else if (!entries.empty()) {
            entries.back().details.push_back(text);
        }
    }
    return entries;
}

// What follows `start`, up to `end`.
std::string between(const std::string& text, std::string_view start, std::string_view end = "\n") {
    const std::size_t found = text.find(start);
    const std::string rest = found == std::string::npos ? "" : text.substr(found + start.size());
    return rest.substr(0, rest.find(end));
}

// Toolkits write "f()+0x10 in FILE:7", "0x10 in FILE:7:f()" or "Frame:FILE:7:f()".
SourceLine position_in(const std::string& frame) {
    for (std::size_t colon = frame.find(':'); colon != std::string::npos;
         colon = frame.find(':', colon + 1)) {
        const int line = number_at(frame, colon + 1);
        if (line > 0 && frame[colon + 1] != ' ') {
            const std::string before = frame.substr(0, colon);
            const std::size_t in = before.rfind(" in ");
            return {in != std::string::npos ? before.substr(in + 4) : between(before, "Frame:"), line};
        }
    }
    return {};
}

std::string sentence(const std::string& text) {
    return text.empty() || text.back() == '.' ? text : text + ".";
}

class Reader {
public:
    explicit Reader(const SourceReader& source) : source_(source) {}

    SanitizerLog read(const std::vector<Entry>& entries) {
        bool summarised = false;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const std::string& title = entries[i].title;
            if (contains(title, "SUMMARY:")) {
                summarised = summarised || !starts_with(title, "LEAK");
                if (contains(title, "not printed") && !device_failed_) {
                    add_problem("compute-sanitizer found more errors than it printed.");
                }
            } else if (starts_with(title, "Program hit")) {
                failed_call(entries, i);
            } else if (title != "COMPUTE-SANITIZER" && !starts_with(title, "Target application returned")) {
                report(entries[i]);
            }
        }
        if (!summarised && log_.problem.empty()) {
            log_.problem = "compute-sanitizer did not finish.";
        }
        return log_;
    }

private:
    // The innermost frame in the user's own files. A kernel's host-side stub has the line of its definition.
    Finding located(const Entry& entry) const {
        Finding finding;
        finding.place.source = position_in(entry.title);
        for (const std::string& frame : entry.details) {
            const SourceLine where = position_in(frame);
            const bool is_stub =
                starts_with(frame, "Host Frame") && where.line > 0 && contains(source_(where), "__global__");
            if (finding.place.source.line == 0 && where.line > 0 && !source_(where).empty() && !is_stub) {
                finding.place.source = where;
            }
            if (contains(frame, "+0x") &&
                (starts_with(frame, "at ") || starts_with(frame, "Device Frame: "))) {
                finding.place.kernel = between(frame, starts_with(frame, "at ") ? "at " : "Frame: ", "(");
            }
        }
        if (const std::string who = entry.detail("by thread"); !who.empty()) {
            finding.place.thread =
                "thread " + between(who, "thread ", " in") + " of block " + between(who, "block ");
        }
        finding.space = contains(entry.title, "__shared__")   ? "shared"
                        : contains(entry.title, "__global__") ? "global"
                        : contains(entry.title, "__local__")  ? "local"
                                                              : "";
        finding.message = sentence(entry.title);
        return finding;
    }

    void report(const Entry& entry) {
        const std::string& title = entry.title;
        Finding finding = located(entry);
        if (starts_with(title, "Invalid __")) {
            bad_access(entry, finding);
        } else if (contains(title, "Race reported")) {
            race(entry, finding);
        } else if (contains(title, "ninitialized")) {
            finding.kind = "uninitialized";
            finding.advice =
                "Device memory does not start as zero. Write it, copy to it or clear it before it is read.";
        } else if (starts_with(title, "Host API memory access error") &&
                   contains(entry.detail("Uninitialized"), "Uninitialized")) {
            // The copy is no bug unless the host uses those bytes, which compute-sanitizer cannot see.
            finding.kind = "uninitialized";
            finding.message = "This copies device memory that nothing has written. Do not use those bytes.";
            add(log_.notes, finding);
            return;
        } else if (starts_with(title, "Barrier error") || starts_with(title, "Warpsync error")) {
            finding.kind = "divergent-barrier";
            finding.advice =
                "Every thread of a block must reach the same barrier, and every lane of a mask the same "
                "call.";
            device_failed_ = true;
        } else if (starts_with(title, "Leaked")) {
            finding.kind = "leak";
            finding.message = between(title, "Leaked ", " at") + " allocated here were never freed.";
            if (!device_failed_) {
                add(log_.notes, finding);
            }
            return;
        } else if (contains(title, "didn't terminate successfully")) {
            add_problem(
                "The program crashed on the host, where compute-sanitizer cannot see. Check it without "
                "--backend cuda.");
            return;
        } else if (starts_with(title, "Warning")) {
            return;
        } else {
            add_problem("compute-sanitizer says: " + sentence(title));
            return;
        }
        add(log_.findings, finding);
    }

    void bad_access(const Entry& entry, Finding& finding) {
        const std::string access = entry.detail("Access to") + entry.detail("Address");
        const std::string nearest = entry.detail("and is ");
        // No stray index reaches a terabyte past the device's allocations, but the host's memory is that far.
        const bool far_away =
            between(nearest, "and is ", " bytes").size() >= sizeof "1,000,000,000,000" - 1 &&
            !starts_with(nearest, "and is inside");
        const bool null = between(access, "0x", " ").size() <= 5;
        finding.kind = contains(access, "misaligned") ? "misaligned"
                       : far_away && !null            ? "host-pointer"
                                                      : "out-of-bounds";
        finding.message = entry.title + ": the address is " + between(access, " is ") +
                          (nearest.empty() || far_away ? "" : ", " + nearest) + ".";
        finding.advice = finding.kind == "misaligned"
                             ? "An address must be a multiple of the size of what is loaded or stored there."
                         : finding.kind == "host-pointer"
                             ? "It is far from all device memory, so it is probably the host's. Give the "
                               "kernel a copy made with cudaMalloc and cudaMemcpy."
                             : "Compare the index with the size, in elements, and see that the memory was "
                               "allocated and not yet freed.";
        device_failed_ = true;
    }

    static void race(const Entry& entry, Finding& finding) {
        const std::string other = entry.detail("and ");
        finding.kind = "race";
        finding.space = "shared";
        finding.place.kernel = contains(entry.title, "+0x") ? between(entry.title, "access at ", "(") : "";
        finding.message = "Two threads use the same shared memory with no barrier between them: " +
                          between(entry.title, "between ", " at") + " here.";
        finding.other.source = position_in(other);
        finding.other_role = between(other, "and ", " at") + " here";
        finding.advice =
            "Put __syncthreads() between the two, or __syncwarp() if both threads are in one warp.";
    }

    // compute-sanitizer reports every call that fails, whether or not the program then deals with it.
    void failed_call(const std::vector<Entry>& entries, std::size_t index) {
        const Entry& entry = entries[index];
        const std::string error = between(entry.title, "hit ", " ");
        const std::string call = between(entry.title, "call to ", ".");
        const auto looks = [](const std::string& title) {
            return contains(title, "cudaGetLastError") || contains(title, "cudaPeekAtLastError");
        };
        const bool collected = std::any_of(
            entries.begin() + static_cast<std::ptrdiff_t>(index), entries.end(),
            [&](const Entry& later) { return looks(later.title) && contains(later.title, error); });
        Finding finding = located(entry);
        const bool dropped = contains(call, "LaunchKernel") ||
                             (finding.place.source.line > 0 &&
                              starts_with(trimmed(printable(source_(finding.place.source))), call));
        if (dropped && !collected && !device_failed_) {
            finding.kind = "ignored-error";
            finding.message = (contains(call, "LaunchKernel") ? "The launch" : call) + " failed with " +
                              error + " (" + between(entry.title, "\"", "\"") +
                              "), and the program carried on without looking.";
            finding.advice = "Check what every call returns, and cudaGetLastError() after every launch.";
            add(log_.findings, finding);
        }
    }

    // Every one is kept: the first often has the fix, and the next only a symptom.
    void add_problem(const std::string& problem) {
        if (!contains(log_.problem, problem)) {
            log_.problem += (log_.problem.empty() ? "" : " ") + problem;
        }
    }

    static void add(std::vector<Finding>& list, const Finding& finding) {
        for (Finding& known : list) {
            if (known.kind == finding.kind && known.place.source.file == finding.place.source.file &&
                known.place.source.line == finding.place.source.line) {
                ++known.count;
                return;
            }
        }
        list.push_back(finding);
    }

    const SourceReader& source_;
    SanitizerLog log_;
    bool device_failed_ = false;  // From then on every call fails and nothing can be freed.
};

}  // namespace

SanitizerLog read_sanitizer_log(const std::string& log, const SourceReader& source) {
    return Reader(source).read(split_entries(log));
}

}  // namespace check
