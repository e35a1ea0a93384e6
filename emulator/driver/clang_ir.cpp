#include "emulator/driver/clang_ir.hpp"

#include <algorithm>
#include <cstdlib>

#include "emulator/checker/site_table.hpp"

namespace cuda_emulator {
namespace {

// A function imported from a DLL is called through a register, where the instrumenter cannot see its name.
constexpr std::string_view imported = "declare dllimport ";

/// call void @llvm.memcpy...(ptr align 16 %to, ptr align 16 %from, i64 16, i1 false)
void tag_copy(std::string& line) {
    const std::size_t digits = line.rfind(", i64 ") + 6;
    char* end = nullptr;
    const std::uint64_t length = std::strtoull(line.c_str() + digits, &end, 10);
    // A pointer that was cast from an array has only the array's alignment, so the other side must tell.
    std::uint64_t alignment = 0;
    for (std::size_t at = 0; (at = line.find(" align ", at + 1)) != std::string::npos;) {
        alignment = std::max<std::uint64_t>(alignment, std::strtoull(line.c_str() + at + 7, nullptr, 10));
    }
    if (length != 0 && length <= largest_tagged_copy) {
        alignment = std::min<std::uint64_t>({alignment, length & (~length + 1), 16});
        line.replace(digits, end - line.c_str() - digits,
                     std::to_string(alignment << copy_alignment_shift | length));
    }
}

/// The sanitizer skips what it can trace to an array on the stack, though a copy from the GPU may land there.
/// It does not look through `freeze`, which changes nothing.
void hide_array(std::string& line, std::size_t equals, bool typed_pointers) {
    const std::string name = line.substr(3, equals - 3);
    const std::size_t type = line.find('[');
    const std::string pointer =
        typed_pointers ? line.substr(type, line.rfind(", align") - type) + "*" : "ptr";
    line = "  %array." + line.substr(3) + "\n  %" + name + " = freeze " + pointer + " %array." + name;
}

}  // namespace

std::string adjust_for_sanitizer(std::string_view ir) {
    const bool typed_pointers = ir.find("alloca ptr") == std::string_view::npos;
    std::string text;
    while (!ir.empty()) {
        std::string line(ir.substr(0, ir.find('\n')));
        ir.remove_prefix(std::min(line.size() + 1, ir.size()));
        const std::size_t equals = line.find(" = alloca [");
        if (line.rfind("  call void @llvm.memcpy", 0) == 0) {
            tag_copy(line);
        } else if (line.rfind(imported, 0) == 0) {
            line.replace(0, imported.size(), "declare ");
        } else if (equals != std::string::npos && line.rfind("  %", 0) == 0 && line[3] != '"') {
            hide_array(line, equals, typed_pointers);
        }
        text += line + '\n';
    }
    return text;
}

}  // namespace cuda_emulator
