#include "emulator/driver/compile.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "emulator/driver/clang_ir.hpp"
#include "emulator/driver/instrument.hpp"
#include "emulator/translator/encoding.hpp"
#include "emulator/translator/translate.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "toolchain.hpp"

namespace cuda_emulator {
namespace {

using Words = std::vector<std::string>;

Words& operator+=(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

template <std::size_t count>
Words words_of(const char* const (&list)[count]) {
    return {list, list + count - 1};
}

/// Files beside the output, removed when the build ends.
class Temporaries {
public:
    explicit Temporaries(std::string output) : output_(std::move(output)) {}
    Temporaries(const Temporaries&) = delete;
    Temporaries& operator=(const Temporaries&) = delete;
    ~Temporaries() {
        for (const std::string& path : paths_) {
            std::remove(path.c_str());
        }
    }

    std::string add(const char* extension) {
        return paths_.emplace_back(output_ + ".tmp" + std::to_string(paths_.size()) + extension);
    }

private:
    std::string output_;
    Words paths_;
};

bool exists(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    return file != nullptr && std::fclose(file) == 0;
}

/// The header that a line of the compiler's output says is missing, or nothing.
std::string missing_header(const std::string& line) {
    const std::size_t error = line.find("fatal error");
    if (error == std::string::npos) {
        return {};
    }
    const std::size_t quote = line.find('\'', error);
    return quote != std::string::npos ? line.substr(quote + 1) : line.substr(line.find(' ', error + 11) + 1);
}

void run_compiler(const Words& arguments) {
    Words command = words_of(toolchain::compiler);
    command += words_of(toolchain::language_flags);
    command += arguments;
    support::ProcessOptions options;
    options.environment = {{"LANGUAGE", "en"}};
    const support::ProcessResult result = support::run_process(command, options);
    for (const std::string& line : support::split_lines(result.succeeded() ? "" : result.output)) {
        const std::string_view feature = feature_of_header(missing_header(line));
        if (!feature.empty()) {
            std::fprintf(stderr, "%serror: %s\n", line.substr(0, line.find("fatal error")).c_str(),
                         needs_gpu_message(feature).c_str());
            throw Stop{Status::needs_gpu};
        }
    }
    // Microsoft's compiler begins with the bare name of its file. Any message has a colon.
    const std::size_t line_end = result.output.find('\n');
    const bool echoes = toolchain::msvc_syntax && line_end < result.output.find(':');
    const std::size_t start = echoes ? line_end + 1 : 0;
    std::fwrite(result.output.data() + start, 1, result.output.size() - start, stderr);
    if (!result.succeeded()) {
        throw Stop{Status::does_not_compile};
    }
}

Words system_folders() {
    const char* variable = toolchain::msvc_syntax ? std::getenv("INCLUDE") : nullptr;
    std::string list = variable != nullptr ? variable : "";
    std::replace(list.begin(), list.end(), ';', '\n');
    return support::split_lines(list);
}

/// Line markers also name the working folder, <built-in>, and whatever a #line made up.
bool is_file(const std::string& marked) {
    return exists(marked) && marked.back() != '/';
}

bool tests_architecture(const std::string& path) {
    return is_file(path) && support::read_file(path).find("__CUDA_ARCH__") != std::string::npos;
}

Translation translate_source(const Request& request, const std::string& source, Temporaries& temporaries) {
    const std::string bytes = support::read_file(source);
    const std::string start = bytes.substr(0, 2);
    if (!toolchain::msvc_syntax && (start == "\xff\xfe" || start == "\xfe\xff")) {
        std::fprintf(stderr, "%s:1: error: the file is saved as UTF-16 (\"Unicode\"): save it as UTF-8\n",
                     source.c_str());
        throw Stop{Status::does_not_compile};
    }
    const std::string preprocessed = temporaries.add(".i");
    const std::string runtime_header = std::string(toolchain::headers) + "/cuda_runtime.h";
    // Our folder comes first, so that a toolkit's headers are never found in place of ours.
    Words arguments{std::string("-I") + toolchain::headers, "-DCUDA_EMULATOR_TRANSLATING", "-D__CUDACC__"};
    // Text preprocessed with no -O would get libstdc++'s assertions, and with them its own std::string.
    // Instrumented, that would also replace the checker's.
    arguments.emplace_back("-D_GLIBCXX_NO_ASSERTIONS");
    arguments += toolchain::windows ? Words{"-D_CRT_SECURE_NO_WARNINGS"} : Words{};
    arguments += request.check ? Words{"-DCUDA_EMULATOR_CHECKING"} : Words{};
    std::string input = source;
    if (const std::optional<std::string> stand_in = without_hidden_backslashes(bytes, source)) {
        support::write_file(input = temporaries.add(".cu"), *stand_in);
        arguments.push_back("-I" + source.substr(0, source.find_last_of("/\\") + 1) + ".");
    }
    arguments += request.preprocessor_flags;
    arguments += toolchain::msvc_syntax
                     ? Words{"/P", "/Fi" + preprocessed, "/FI" + runtime_header, "/Tp" + input}
                     : Words{"-E", "-include", runtime_header, "-x", "c++", input, "-o", preprocessed};
    const auto preprocess = [&](Words definitions) {
        run_compiler(definitions += arguments);
        return support::read_file(preprocessed);
    };

    const TranslateOptions options{request.check, toolchain::headers, system_folders()};
    const std::string for_device = preprocess({"-D__CUDA_ARCH__=800"});
    Translation translation = translate(for_device, options);
    if (std::any_of(translation.user_files.begin(), translation.user_files.end(), tests_architecture)) {
        translation = translate(merge_passes(for_device, preprocess({}), options), options);
    }
    bool only_needs_gpu = true;
    for (const Problem& problem : translation.problems) {
        std::fprintf(stderr, "%s:%d: error: %s\n", problem.file.c_str(), problem.line,
                     problem.message.c_str());
        only_needs_gpu = only_needs_gpu && problem.needs_gpu;
    }
    if (!translation.problems.empty()) {
        throw Stop{only_needs_gpu ? Status::needs_gpu : Status::does_not_compile};
    }
    return translation;
}

/// Relative, because Ninja cannot read every character that the checkout's own path may have.
std::string escaped_for_make(const std::string& path) {
    std::string escaped;
    for (const char letter :
         std::filesystem::path(path).lexically_proximate(std::filesystem::current_path()).string()) {
        escaped += letter == ' ' || letter == '#' ? "\\" : letter == '$' ? "$" : "";
        escaped += letter == '\\' ? '/' : letter;
    }
    return escaped;
}

void require_library(const char* path, const char* target) {
    if (!exists(path)) {
        throw std::runtime_error(std::string(path) + " is missing: build the Meson target " + target);
    }
}

/// Microsoft's linker reads every object before any library, so only a library can come after ours.
std::string as_library(const std::string& assembly, Temporaries& temporaries) {
    const std::string object = temporaries.add(".obj");
    std::string library = temporaries.add(".lib");
    run_compiler({"-Wno-unused-command-line-argument", "-c", assembly, "-o", object});
    const support::ProcessResult made = support::run_process({"lib", "/nologo", "/out:" + library, object});
    if (!made.succeeded()) {
        throw std::runtime_error(made.output);
    }
    return library;
}

/// What the linker needs for a checked program.
Words instrumented_inputs(const Request& request, Temporaries& temporaries) {
    require_library(toolchain::checker_library, "emulator-checker");
    Instrumenter instrumenter({toolchain::clang, toolchain::arm64, toolchain::darwin, toolchain::windows});
    const auto compile = [&](const std::string& text, const char* from, Words arguments, const char* to) {
        const std::string input = temporaries.add(from);
        std::string output = temporaries.add(to);
        support::write_file(input, text);
        arguments += words_of(toolchain::code_flags);
        arguments += instrumenter.compiler_flags();
        run_compiler(arguments += {"-S", input, "-o", output});
        return output;
    };
    // A linker keeps the first copy of an inline function. The libraries come first, pulled in by the table,
    // so that the checker never runs an instrumented copy.
    Words inputs{temporaries.add(".s"), toolchain::checker_library, toolchain::runtime_library};
    for (const std::string& source : request.sources) {
        const Translation translation = translate_source(request, source, temporaries);
        std::string text = translation.text + (&source == &request.sources.back() ? self_test_source : "");
        if (toolchain::clang) {
            const Words untouched{"-emit-llvm", "-Xclang", "-disable-llvm-passes"};
            text = adjust_for_sanitizer(support::read_file(compile(text, ".ii", untouched, ".ll")));
        }
        inputs.push_back(compile(text, toolchain::clang ? ".ll" : ".ii", {}, ".s"));
        support::write_file(inputs.back(),
                            instrumenter.annotate(support::read_file(inputs.back()), translation.user_files));
        if (toolchain::microsoft_linker) {
            inputs.back() = as_library(inputs.back(), temporaries);
        }
    }
    support::write_file(inputs.front(), instrumenter.site_table());
    return inputs += {toolchain::checker_library};
}

/// What the linker needs for a program that only runs.
Words plain_inputs(const Request& request, Temporaries& temporaries) {
    Words inputs;
    for (const std::string& source : request.sources) {
        const std::string translated = temporaries.add(toolchain::msvc_syntax ? ".cpp" : ".ii");
        support::write_file(translated, translate_source(request, source, temporaries).text);
        inputs.push_back(toolchain::msvc_syntax ? temporaries.add(".obj") : translated);
        if (toolchain::msvc_syntax) {  // Unless it is told where, it leaves the object in the user's folder.
            run_compiler(
                {"/c", request.optimisation == "-O0" ? "/Od" : "/O2", "/Fo" + inputs.back(), translated});
        }
    }
    return inputs;
}

void compile_and_link(const Request& request) {
    Temporaries temporaries(request.output);
    Words link = words_of(toolchain::code_flags);
    link += request.check ? instrumented_inputs(request, temporaries) : plain_inputs(request, temporaries);
    link += toolchain::msvc_syntax ? Words{"/Fe" + request.output, "/link"}
                                   : Words{request.optimisation, "-o", request.output};
    link.emplace_back(toolchain::runtime_library);
    run_compiler(link += words_of(toolchain::link_flags));
}

/// Tells a fault of the compiler, the machine or our libraries from one in the user's source.
bool builds_an_empty_program(const Request& request) {
    Temporaries temporaries(request.output);
    Request empty;
    empty.sources = {temporaries.add(".cu")};
    empty.output = temporaries.add(".exe");
    empty.check = request.check;
    support::write_file(empty.sources[0], "int main() {}\n");
    try {
        compile_and_link(empty);
        return true;
    } catch (const Stop&) {
        return false;
    }
}

}  // namespace

void translate_file(const Request& request) {
    Temporaries temporaries(request.output);
    Translation translation = translate_source(request, request.sources[0], temporaries);
    support::write_file(request.output, translation.text);
    if (!request.depfile.empty()) {
        std::string rule = escaped_for_make(request.output) + ":";
        for (const std::string& path : translation.user_files += translation.library_files) {
            if (is_file(path)) {
                rule += " " + escaped_for_make(path);
            }
        }
        support::write_file(request.depfile, rule + "\n");
    }
}

void build_program(const Request& request) {
    if (request.check && toolchain::msvc_syntax) {
        std::fputs(
            "cuda-emulator: MSVC cannot instrument a program. Build the emulator with clang++, which the "
            "Visual Studio Installer offers as \"C++ Clang tools for Windows\".\n",
            stderr);
        throw Stop{Status::cannot_check};
    }
    if (std::find(request.sources.begin(), request.sources.end(), request.output) != request.sources.end()) {
        throw std::runtime_error("the output would overwrite the source " + request.output);
    }
    require_library(toolchain::runtime_library, "emulator");
    try {
        compile_and_link(request);
    } catch (const Stop& stop) {
        if (stop.status == Status::does_not_compile && !builds_an_empty_program(request)) {
            throw std::runtime_error("an empty program does not build either, so the fault is in the tools");
        }
        throw;
    }
}

}  // namespace cuda_emulator
