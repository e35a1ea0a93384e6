#include "emulator/driver/instrument.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "emulator/translator/translate.hpp"

namespace cuda_emulator {

const char* const self_test_source = R"(
# 1 "<self-test>"
extern "C" void cuda_emulator_self_test(int* words, int count) {
    int pair[2] = {0, 0};
    for (int i = 0; i < count; ++i) {
        words[i] += pair[0];
    }
    *static_cast<volatile int*>(words) = (&pair[count + 2] != words);
}
)";

/// One call instruction.
struct Instrumenter::Call {
    std::string_view line;
    std::string_view target;  ///< Without the platform's prefix or suffix.
    Site site;
    bool wanted = true;
    bool copies = false;  ///< It is a hook for a whole structure, padding and all.
};

/// The calls from a label down to the last jump back to it.
struct Instrumenter::Loop {
    std::size_t first = 0;
    std::size_t end = 0;
    std::vector<std::size_t> latches;  ///< The coverage hook of each basic block that jumps back.
};

struct Instrumenter::Listing {
    std::vector<Call> calls;
    std::map<std::string_view, Loop> loops;
};

namespace {

constexpr std::string_view coverage_hook = "__sanitizer_cov_trace_pc";

// The C library is not instrumented, so the checker stands in for the functions that touch or make memory.
// The long names are operators new and delete, for Unix, MinGW and Microsoft's library.
constexpr std::pair<std::string_view, std::string_view> stand_ins[] = {
    {"memcpy", "memmove"},
    {"memmove", "memmove"},
    {"__tsan_memcpy", "memmove"},
    {"__tsan_memmove", "memmove"},
    {"memset", "memset"},
    {"__tsan_memset", "memset"},
    {"memcmp", "memcmp"},
    {"fread", "fread"},
    {"fwrite", "fwrite"},
    {"malloc", "malloc"},
    {"calloc", "calloc"},
    {"realloc", "realloc"},
    {"free", "free"},
    {"_Znwm", "new"},
    {"_Znam", "new_array"},
    {"_ZdlPv", "delete"},
    {"_ZdaPv", "delete"},
    {"_ZdlPvm", "delete"},
    {"_ZdaPvm", "delete"},
    {"_Znwy", "new"},
    {"_Znay", "new_array"},
    {"_ZdlPvy", "delete"},
    {"_ZdaPvy", "delete"},
    {"??2@YAPEAX_K@Z", "new"},
    {"??_U@YAPEAX_K@Z", "new_array"},
    {"??3@YAXPEAX@Z", "delete"},
    {"??_V@YAXPEAX@Z", "delete"},
    {"??3@YAXPEAX_K@Z", "delete"},
    {"??_V@YAXPEAX_K@Z", "delete"},
};

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Removes and returns the first word of `text`.
std::string_view take_word(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t,"), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(" \t,\r"));
    text.remove_prefix(word.size());
    return word;
}

std::uint32_t take_number(std::string_view& text) {
    const std::string_view word = take_word(text);
    std::uint32_t number = 0;
    std::from_chars(word.data(), word.data() + word.size(), number);
    return number;
}

/// The user's file that a `.file` directive names, as "name" or "folder" "name"; null if it is a library's.
const std::string* named_file(std::string_view operands, const std::vector<std::string>& user_files) {
    const auto tidy = [](std::string path) {
        std::replace(path.begin(), path.end(), '\\', '/');
        while (path.rfind("./", 0) == 0) {
            path.erase(0, 2);
        }
        return path;
    };
    const std::size_t first = std::min(operands.find('"'), operands.size());
    const std::size_t second = operands.find("\" \"", first + 1);
    const bool has_folder = second != std::string_view::npos;
    const std::string name = tidy(unquote(operands.substr(has_folder ? second + 2 : first)));
    const std::string whole = has_folder ? tidy(unquote(operands.substr(first)) + "/" + name) : name;
    const auto found = std::find_if(user_files.begin(), user_files.end(), [&](const std::string& path) {
        return tidy(path) == name || tidy(path) == whole;
    });
    return found != user_files.end() ? &*found : nullptr;
}

/// A copy constructor or assignment. The compiler's own have the line of their class, which tells a reader
/// nothing.
bool is_copy_function(std::string_view label) {
    for (const char* mangled : {"aSEOS", "aSERKS", "C1ERKS", "C2ERKS", "C1EOS", "C2EOS",
                                "@QEAAAEAU0@AEBU0@@Z", "@QEAAAEAU0@$$QEAU0@@Z"}) {
        if (contains(label, mangled)) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::vector<std::string> Instrumenter::compiler_flags() const {
    // At -O0 every access in the source is still there, once.
    if (!dialect_.clang) {
        // GCC does not instrument a structure that is a call's argument or result, unless a constructor
        // copies it. The test of alignment is wanted only for the mask that it leaves in that constructor.
        return {"-O0",
                "-g1",
                "-fsanitize=thread,bounds-strict,alignment",
                "-fsanitize-coverage=trace-pc",
                "--param=tsan-distinguish-volatile=1",
                "-fno-elide-constructors",
                "-Wno-tsan"};
    }
    // Going straight to the compiler proper gets round the driver, which offers no thread sanitizer for
    // Windows.
    std::vector<std::string> flags{"-O0", "-gdwarf-4", "-gline-tables-only", "-fno-builtin-memcpy"};
    for (const char* flag : {"-tsan-instrument-read-before-write", "-tsan-distinguish-volatile",
                             "-tsan-handle-cxx-exceptions=0"}) {
        flags.insert(flags.end(), {"-mllvm", flag});
    }
    for (const char* flag :
         {"-fsanitize=thread,array-bounds", "-fsanitize-recover=array-bounds", "-fsanitize-coverage-type=2",
          "-fsanitize-coverage-trace-pc", "-fsanitize-coverage-no-prune"}) {
        flags.insert(flags.end(), {"-Xclang", flag});
    }
    return flags;
}

std::uint32_t Instrumenter::file_number(const std::string& path) {
    const auto [entry, is_new] = file_numbers_.emplace(path, static_cast<std::uint32_t>(file_names_.size()));
    if (is_new) {
        file_names_ += path + '\0';
    }
    return entry->second;
}

Instrumenter::Listing Instrumenter::read(std::string_view assembly,
                                         const std::vector<std::string>& user_files) {
    Listing listing;
    std::map<std::uint32_t, std::uint32_t> user_file_by_number;
    std::unordered_map<std::string_view, std::size_t>
        labels;  // Of this function, with how many calls came before.
    std::size_t last_hook = 0;
    bool in_copy_function = false;
    std::vector<std::size_t> accesses;  // The hooks of this copy function.
    std::uint16_t alignment = 1;
    Site site;
    while (!assembly.empty()) {
        const std::string_view line = assembly.substr(0, assembly.find('\n'));
        assembly.remove_prefix(std::min(line.size() + 1, assembly.size()));
        std::string_view rest = line;
        const std::string_view word = take_word(rest);
        if (word.empty()) {
            continue;
        }
        if (word == ".loc") {
            const auto file = user_file_by_number.find(take_number(rest));
            const std::uint32_t number = take_number(rest);
            if (file == user_file_by_number.end() || in_copy_function) {
                site = {};
            } else if (number != 0) {
                site = {file->second, number};
            }
        } else if (word == ".file") {
            const std::uint32_t number = take_number(rest);
            if (const std::string* path = named_file(rest, user_files)) {
                user_file_by_number[number] = file_number(*path);
            }
        } else if (word.back() == ':') {
            if (word[0] != '.' && word[0] != 'L') {
                labels.clear();
                in_copy_function = is_copy_function(word);
                accesses.clear();
                alignment = 1;
            }
            labels.emplace(word.substr(0, word.size() - 1), listing.calls.size());
        } else if (word == "call" || word == "callq" || word == "bl" || word == "blr") {
            std::string_view target = take_word(rest);
            const bool quoted = target.size() > 2 && target[0] == '"';  // As Microsoft's C++ names are.
            target = quoted ? target.substr(1, target.size() - 2) : target.substr(0, target.find('@'));
            target.remove_prefix(dialect_.darwin && !target.empty() ? 1 : 0);
            last_hook = target == coverage_hook ? listing.calls.size() : last_hook;
            if (in_copy_function && (contains(target, "__tsan_read") || contains(target, "__tsan_write"))) {
                accesses.push_back(listing.calls.size());
            }
            listing.calls.push_back(
                {line, target, site, target != coverage_hook && !contains(target, "type_mismatch")});
            // Where a structure is copied whole, GCC calls one hook for the write and then one for the read.
            if (target == "__tsan_func_exit" && accesses.size() == 2 &&
                contains(listing.calls[accesses[0]].target, "write")) {
                for (const std::size_t access : accesses) {
                    listing.calls[access].site.alignment = alignment;
                    listing.calls[access].copies = true;
                }
            }
        } else if (in_copy_function && word.substr(0, 3) == "and") {
            rest.remove_prefix(dialect_.arm64 ? rest.rfind(' ') + 1
                                              : std::min(rest.find('$') + 1, rest.size()));
            alignment =
                static_cast<std::uint16_t>(std::clamp<std::uint32_t>(take_number(rest) + 1, alignment, 16));
        } else if (word[0] == (dialect_.arm64 ? 'b' : 'j') || word == "cbz" || word == "cbnz" ||
                   word == "tbz" || word == "tbnz") {
            for (std::string_view operand = take_word(rest); !operand.empty(); operand = take_word(rest)) {
                const auto label = labels.find(operand);
                if (label != labels.end() && last_hook >= label->second && last_hook < listing.calls.size()) {
                    Loop& loop = listing.loops[label->first];
                    loop.first = label->second;
                    loop.end = listing.calls.size();
                    loop.latches.push_back(last_hook);
                }
            }
        }
    }
    return listing;
}

std::string Instrumenter::symbol(std::string_view name) const {
    return (dialect_.darwin ? "_" : "") + std::string(name);
}

std::string Instrumenter::rewritten(const Call& call, std::uint32_t number) const {
    const std::string digits = std::to_string(number);
    std::string text;
    if (call.site.line != 0 && (contains(call.target, "cuda") || contains(call.target, "cublas"))) {
        const std::string variable = symbol("cuda_emulator_call_site");
        // x16 and x17 hold nothing across a call.
        text += !dialect_.arm64 ? "\tmovl $" + digits + ", " + variable + "(%rip)\n"
                                : "\tmovz w16, #" + std::to_string(number & 0xffff) + "\n\tmovk w16, #" +
                                      std::to_string(number >> 16) + ", lsl #16\n\tadrp x17, " + variable +
                                      (dialect_.darwin ? "@PAGE\n\tstr w16, [x17, " + variable + "@PAGEOFF]\n"
                                                       : "\n\tstr w16, [x17, :lo12:" + variable + "]\n");
    }
    const auto* stand_in = std::find_if(std::begin(stand_ins), std::end(stand_ins),
                                        [&](const auto& pair) { return pair.first == call.target; });
    if (stand_in != std::end(stand_ins)) {
        text +=
            (dialect_.arm64 ? "\tbl " : "\tcall ") + symbol("cuda_emulator_") + std::string(stand_in->second);
    } else if (call.copies && !contains(call.target, "range")) {
        // The checker takes an unaligned access to be a structure's, and looks up its alignment.
        text += (dialect_.arm64 ? "\tbl " : "\tcall ") + symbol("__tsan_unaligned") +
                std::string(call.target.substr(sizeof "__tsan" - 1));
    } else {
        text += call.line;
    }
    return text + (dialect_.arm64 ? "\n\t.long 0x14000002, " : "\n\t.byte 0x0f, 0x1f, 0x80\n\t.long ") +
           digits;
}

std::string Instrumenter::annotate(std::string_view assembly, const std::vector<std::string>& user_files) {
    Listing listing = read(assembly, user_files);
    std::vector<Call>& calls = listing.calls;
    const auto number_of = [first = sites_.size()](std::size_t call) {
        return static_cast<std::uint32_t>(first + call);
    };
    for (std::size_t index = 0; index < calls.size(); ++index) {
        calls[index].site.position = number_of(index);
    }
    for (const auto& [label, loop] : listing.loops) {
        // Of the coverage hooks, only those that mark the end of an iteration stay.
        for (const std::size_t latch : loop.latches) {
            calls[latch].wanted = true;
            calls[latch].site.position = number_of(loop.latches.back());
        }
        const auto first = calls.begin() + static_cast<std::ptrdiff_t>(loop.first);
        const auto end = calls.begin() + static_cast<std::ptrdiff_t>(loop.end);
        const auto calls_to = [](std::string_view name) {
            return [name](const Call& call) { return contains(call.target, name); };
        };
        if (std::any_of(first, end, calls_to("may_be_waiting")) &&
            std::none_of(first, end, calls_to("_write"))) {
            std::for_each(first, end, [](Call& call) { call.site.flags |= Site::polls; });
        }
    }
    std::string text;
    const char* copied = assembly.data();
    for (std::size_t index = 0; index < calls.size(); ++index) {
        const Call& call = calls[index];
        text.append(copied, call.line.data() - copied);
        text += call.wanted ? rewritten(call, number_of(index)) : "";
        copied = call.line.data() + call.line.size();
        sites_.push_back(call.site);
    }
    return text.append(copied, assembly.data() + assembly.size());
}

std::string Instrumenter::site_table() const {
    const auto define = [this](const char* name) {
        return "\n\t.globl " + symbol(name) + "\n" + symbol(name) + ":";
    };
    std::string text =
        "\n\t.data\n\t.p2align 4\n\t.quad " + symbol("__tsan_init") + define("cuda_emulator_sites");
    for (const Site& site : sites_) {
        text += "\n\t.long " + std::to_string(site.file) + "," + std::to_string(site.line) + "," +
                std::to_string(site.position) + "," + std::to_string(site.flags | site.alignment << 16);
    }
    text += define("cuda_emulator_site_count") + "\n\t.long " + std::to_string(sites_.size());
    text += define("cuda_emulator_file_names");
    for (const char letter : file_names_) {
        text += "\n\t.byte " + std::to_string(static_cast<unsigned char>(letter));
    }
    text += dialect_.windows || dialect_.darwin ? "" : "\n\t.section .note.GNU-stack,\"\",%progbits";
    return text + "\n";
}

}  // namespace cuda_emulator
