// Lesson 14: a replacement for cublasSgemm, timed, and then given input that FP16 cannot hold.
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <limits>
#include <vector>

#include "common/arguments.hpp"
#include "common/buffers.hpp"
#include "common/device.hpp"
#include "common/matrix_ladder.hpp"
#include "common/matrix_reference.hpp"
#include "common/test_data.hpp"
#include "lessons/13-tensor-cores/sgemm_tensor.cuh"
#include "lessons/14-hopper-sgemm/sgemm.cuh"

// C = AB for square row-major matrices, by lesson 06's swap.
void multiply(workbook::Sgemm& sgemm, int size, const float* a, const float* b, float* c) {
    const float one = 1;
    const float zero = 0;
    CUBLAS_CHECK(sgemm(CUBLAS_OP_N, CUBLAS_OP_N, size, size, size, &one, b, size, a, size, &zero, c, size));
}

bool compare_with_last_lesson(int size) {
    workbook::MatrixLadder ladder(size);
    bool in_range = true;
    if (workbook::can_multiply_halves()) {
        workbook::TensorSgemm lesson_13(size, size, size);
        ladder.step("lesson 13", workbook::peak_split_gflop_s(), [&] {
            in_range = lesson_13.multiply(ladder.a(), ladder.b(), ladder.c()) == workbook::Range::inside;
        });
    } else {
        ladder.step("lesson 12", workbook::peak_fp32_gflop_s(),
                    [&] { workbook::sgemm_tiled({size, size, size, ladder.a(), ladder.b(), ladder.c()}); });
    }

    workbook::Sgemm sgemm;
    const auto work = [&] { multiply(sgemm, size, ladder.a(), ladder.b(), ladder.c()); };
    work();  // The path decides which limit applies.
    const workbook::Path path = sgemm.last_path();
    const bool split = path == workbook::Path::wgmma || path == workbook::Path::wmma;
    const double limit = split ? workbook::peak_split_gflop_s() : workbook::peak_fp32_gflop_s();
    const double error = ladder.step("lesson 14", limit, work);
    std::printf("Path: %s\n\n", workbook::path_name(path));
    return in_range && ladder.passed(error);
}

constexpr int side = 64;

// Multiplies positive random matrices after `change` has had its way with each pair of elements.
template <typename Change>
bool try_input(workbook::Sgemm& sgemm, const char* name, const Change& change) {
    constexpr std::size_t count = std::size_t{side} * side;
    std::vector<float> a = workbook::random_floats(count, 3, 0, 1);
    std::vector<float> b = workbook::random_floats(count, 4, 0, 1);
    for (int i = 0; i < side * side; ++i) {
        change(i / side, i % side, a[i], b[i]);
    }
    const workbook::DeviceBuffer<float> device_a(a);
    const workbook::DeviceBuffer<float> device_b(b);
    workbook::DeviceBuffer<float> device_c(count);
    device_c.fill_bytes(0xff);
    multiply(sgemm, side, device_a.data(), device_b.data(), device_c.data());

    // With no negative values, SGEMM's bound of k roundings of |A|·|B| is relative to the element itself.
    const std::vector<float> c = device_c.download();
    const std::vector<double> exact = workbook::reference_product(a, b, side, side, side);
    std::size_t right = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const bool close = std::fabs(c[i] - exact[i]) <= side * 0x1p-24 * exact[i];
        right += (std::isinf(exact[i]) ? c[i] == exact[i] : close) ? 1 : 0;
    }
    std::printf("%-32s %zu of %zu right by %s\n", name, right, count, workbook::path_name(sgemm.last_path()));
    return right == count;
}

bool try_awkward_input() {
    workbook::Sgemm sgemm(workbook::Policy::when_possible);
    bool right = try_input(sgemm, "Rows of A from 1e-9 to 1e9:", [](int row, int, float& a, float&) {
        a *= std::pow(10.0F, static_cast<float>(row % 19 - 9));
    });
    right &= try_input(sgemm, "A few values of 1e-30:", [](int row, int column, float& a, float&) {
        a = row == column ? 1e-30F : a;
    });
    right &= try_input(sgemm, "(1e10, 1e-10).(1e-10, 1e10):", [](int row, int column, float& a, float& b) {
        a *= column % 2 == 0 ? 1e10F : 1e-10F;
        b *= row % 2 == 0 ? 1e-10F : 1e10F;
    });
    right &= try_input(sgemm, "One infinity:", [](int row, int column, float& a, float&) {
        a = row == 0 && column == 0 ? std::numeric_limits<float>::infinity() : a;
    });
    return right;
}

int main(int argc, char** argv) {
    workbook::Arguments arguments(argc, argv);
    const int size = static_cast<int>(arguments.number("--size", 4096, 1, 16384));
    arguments.finish();
    workbook::require_device();
    workbook::require_memory(5 * sizeof(float) * size * size, "--size");

    const bool timed_is_right = compare_with_last_lesson(size);
    const bool awkward_is_right = try_awkward_input();
    return workbook::report_result(timed_is_right && awkward_is_right);
}
