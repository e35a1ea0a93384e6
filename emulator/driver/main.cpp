// cuda-emulator: builds CUDA programs that run on the CPU.
#include <cstdio>
#include <stdexcept>
#include <string_view>

#include "emulator/driver/compile.hpp"

namespace cuda_emulator {
namespace {

constexpr const char* usage =
    R"(Usage: cuda-emulator build [--check] FILE.cu... -o PROGRAM [-I DIR] [-D NAME] [-O0|-O1|-O2|-O3]
       cuda-emulator translate FILE.cu -o FILE.cpp [--depfile FILE] [-I DIR] [-D NAME]

build makes a program that runs on the CPU. With --check, the program looks for bugs as it runs, and writes
what it finds to the file named by CUDA_EMULATOR_REPORT. translate only turns CUDA into C++.

Exit status: 0 built, 1 does not compile, 2 wrong call or broken tools, 3 needs a GPU, 4 this compiler
cannot check.
)";

[[noreturn]] void wrong_call(const std::string& reason) {
    std::fprintf(stderr, "cuda-emulator: %s\n\n%s", reason.c_str(), usage);
    throw Stop{Status::wrong_call};
}

Request parse(const std::vector<std::string>& words) {
    Request request;
    for (std::size_t index = 1; index < words.size(); ++index) {
        const std::string& word = words[index];
        const std::string flag = word.substr(0, 2);
        const auto value = [&] {
            if (++index == words.size()) {
                wrong_call(word + " needs a value");
            }
            return words[index];
        };
        if (word == "--check") {
            request.check = true;
        } else if (word == "-o") {
            request.output = value();
        } else if (word == "--depfile") {
            request.depfile = value();
        } else if (word == "-O0" || word == "-O1" || word == "-O2" || word == "-O3") {
            request.optimisation = word;
        } else if (flag == "-I" || flag == "-D" || flag == "-U") {
            request.preprocessor_flags.push_back(word == flag ? flag + value() : word);
        } else if (word.rfind("-isystem", 0) == 0) {
            request.preprocessor_flags.push_back(word == "-isystem" ? word + value() : word);
        } else if (word.rfind('-', 0) == 0) {
            wrong_call("unknown option " + word);
        } else {
            request.sources.push_back(word);
        }
    }
    if (request.sources.empty() || request.output.empty()) {
        wrong_call("name a source file, and an output with -o");
    }
    return request;
}

void run(const std::vector<std::string>& words) {
    const std::string command = words.empty() ? "" : words[0];
    if (command == "--help" || command == "-h") {
        std::fputs(usage, stdout);
    } else if (command == "build") {
        build_program(parse(words));
    } else if (command == "translate") {
        const Request request = parse(words);
        if (request.sources.size() != 1 || request.check) {
            wrong_call("translate takes one file, and no --check");
        }
        translate_file(request);
    } else {
        wrong_call("the command is build or translate");
    }
}

}  // namespace
}  // namespace cuda_emulator

int main(int argc, char** argv) {
    try {
        cuda_emulator::run({argv + 1, argv + argc});
        return 0;
    } catch (const cuda_emulator::Stop& stop) {
        return static_cast<int>(stop.status);
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "cuda-emulator: %s\n", error.what());
        return static_cast<int>(cuda_emulator::Status::wrong_call);
    }
}
