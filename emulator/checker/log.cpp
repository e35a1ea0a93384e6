#include "emulator/checker/log.hpp"

#include <cstdio>
#include <cstdlib>

#include "emulator/checker/shadow.hpp"
#include "emulator/runtime/runtime.hpp"

namespace cuda_emulator {

Log& log() {
    static auto* const only = new Log;
    return *only;
}

void charge_memory(std::ptrdiff_t bytes) {
    static const std::size_t limit = setting("CUDA_EMULATOR_CHECK_MB", 2048, 1 << 24);
    static std::size_t used = 0;
    used += bytes;
    if (used >> 20 >= limit && bytes > 0) {
        log().stop(
            "Checking takes about six times the memory that kernels touch, and has reached its limit of " +
            std::to_string(limit) + " MiB. Check a smaller size, or raise CUDA_EMULATOR_CHECK_MB.");
    }
}

Finding* Log::open(const char* kind, unsigned site, unsigned other, bool is_note) {
    const std::uint64_t line = line_key(site);
    const std::uint64_t other_line = other != 0 ? line_key(other) : line;
    bugs_counted_ += is_note ? 0 : 1;
    Entry*& entry = by_key_[{std::min(line, other_line), std::max(line, other_line), kind}];
    const bool is_race = std::string_view(kind) == "race";
    if (entry == nullptr && (is_race || std::string_view(kind) == "missing-sync")) {
        excuse(site, other);
    }
    // One missing barrier makes a line race with several others.
    for (const std::uint64_t each : {line, other_line}) {
        entry = entry == nullptr && is_race ? race_by_line_[each] : entry;
    }
    if (entry != nullptr) {
        ++entry->finding.count;
        return nullptr;
    }
    entry = &entries_.emplace_back(Entry{{}, line, is_note});
    if (is_race) {
        race_by_line_[line] = race_by_line_[other_line] = entry;
    }
    Finding& finding = entry->finding;
    finding.kind = kind;
    finding.place.source = source_of(site);
    finding.other.source = source_of(other);
    return &finding;
}

Finding* Log::find(const char* kind, unsigned site) {
    const auto found = by_key_.find({line_key(site), line_key(site), kind});
    return found != by_key_.end() ? &found->second->finding : nullptr;
}

void Log::save() {
    Report report;
    report.ending = ending_;
    report.reason = reason_;
    for (const Entry& entry : entries_) {
        // A read that came too early found nothing there yet. That is one bug, not two.
        const bool follows_from_a_race =
            entry.finding.kind == "uninitialized" || entry.finding.kind == "same-value-race";
        if (!follows_from_a_race || unordered_lines_.count(entry.line) == 0) {
            (entry.is_note ? report.notes : report.findings).push_back(entry.finding);
        }
    }
    complete(report);
#ifdef _WIN32  // The user's program keeps the local code page, which may be unable to spell the path.
    const wchar_t* path = _wgetenv(L"CUDA_EMULATOR_REPORT");
    std::FILE* file = path != nullptr ? _wfopen(path, L"wb") : nullptr;
#else
    const char* path = std::getenv("CUDA_EMULATOR_REPORT");
    std::FILE* file = path != nullptr ? std::fopen(path, "wb") : nullptr;
#endif
    if (file == nullptr) {
        std::fputs(
            "emulator: this program was built for checking. CUDA_EMULATOR_REPORT must name a file for its "
            "report, as it does under `workbook check`.\n",
            stderr);
        std::_Exit(2);
    }
    const std::string text = write_report(report);
    std::fwrite(text.data(), 1, text.size(), file);
    std::fclose(file);
}

void Log::end(Ending ending, const std::string& reason) {
    ending_ = ending;
    reason_ = reason;
    save();
}

void Log::stop(const std::string& reason, Ending ending) {
    end(ending, reason);
    flush_device_output();
    std::fflush(nullptr);
    std::_Exit(1);
}

}  // namespace cuda_emulator
