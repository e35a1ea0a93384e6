/// @file
/// Checks and times one matrix product after another, beside cuBLAS. Lessons 12 to 14 use it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <vector>

#include "common/buffers.hpp"
#include "common/capability.hpp"
#include "common/cublas_check.hpp"
#include "common/device.hpp"
#include "common/matrix_reference.hpp"
#include "common/test_data.hpp"
#include "common/timing.hpp"

namespace workbook {

/// The largest relative error that counts as "as accurate as cuBLAS".
inline double as_accurate_as(double cublas_error) {
    return std::max(1.5 * cublas_error, 2.4e-7);
}

/// Owns random square matrices, and prints a line for each way of multiplying them.
class MatrixLadder {
public:
    /// Prints the heading, and cuBLAS's line.
    explicit MatrixLadder(int size)
        : size_(size),
          a_(static_cast<std::size_t>(size) * size),
          b_(a_.size()),
          c_(a_.size()),
          gflop_(2e-9 * size * size * size) {
        const std::vector<float> a = random_floats(a_.size(), 1);
        const std::vector<float> b = random_floats(b_.size(), 2);
        a_.upload(a);
        b_.upload(b);
        reference_ = reference_product(a, b, std::min(size, 32), size, size);

        std::printf("%d x %d x %d on %s\n", size, size, size, device_name().c_str());
        std::printf("%-16s %9s %9s %9s %9s %7s %8s\n", "", "ms", "GFLOP/s", "of limit", "to cuBLAS", "gain",
                    "error");
        const CublasHandle cublas;
        const float one = 1;
        const float zero = 0;
        cublas_ms_ = time([&] {
            CUBLAS_CHECK(cublasSgemm(cublas.get(), CUBLAS_OP_N, CUBLAS_OP_N, size, size, size, &one,
                                     b_.data(), size, a_.data(), size, &zero, c_.data(), size));
        });
        const std::vector<float> c = c_.download();
        from_cublas_.assign(c.begin(), c.end());
        cublas_error_ = error_of(c);
        print("cublasSgemm", cublas_ms_, 0, peak_fp32_gflop_s(), cublas_error_);
    }

    /// The operands and the result, on the device.
    const float* a() const { return a_.data(); }
    /// See a().
    const float* b() const { return b_.data(); }
    /// See a().
    float* c() { return c_.data(); }

    /// Times `multiply`, which computes c() from a() and b(), checks the result, and returns its error.
    template <typename Multiply>
    double step(const char* name, double limit_gflop_s, const Multiply& multiply) {
        const double ms = time(multiply);
        const std::vector<float> c = c_.download();
        const double error = error_of(c);
        print(name, ms, previous_ms_, limit_gflop_s, error);
        previous_ms_ = ms;
        // The CPU is too slow to compute all of the product, so cuBLAS vouches for the other rows.
        passed_ = passed_ && error < 1e-5 && relative_error(c, from_cublas_) < 1e-5;
        return error;
    }

    /// Whether every step was right, and the finished function, with this error, as accurate as cuBLAS.
    bool passed(double error) const { return passed_ && error <= as_accurate_as(cublas_error_); }

private:
    template <typename Multiply>
    double time(const Multiply& multiply) {
        c_.fill_bytes(0xff);  // NaN everywhere, so an element that was never written cannot pass.
        return median_gpu_ms(multiply, size_ < 256 ? 1 : 5);
    }

    double error_of(const std::vector<float>& c) const {
        return relative_error({c.data(), c.data() + reference_.size()}, reference_);
    }

    void print(const char* name, double ms, double previous_ms, double limit_gflop_s, double error) const {
        const double gflop_s = gflop_ / ms * 1e3;
        std::printf("%-16s %9.3f %9.1f %8.1f%% %8.2fx", name, ms, gflop_s,
                    percent_of_peak(gflop_s, limit_gflop_s), cublas_ms_ / ms);
        if (previous_ms > 0) {
            std::printf(" %6.2fx %8.1e\n", previous_ms / ms, error);
        } else {
            std::printf(" %7s %8.1e\n", "-", error);
        }
    }

    int size_;
    DeviceBuffer<float> a_;
    DeviceBuffer<float> b_;
    DeviceBuffer<float> c_;
    double gflop_;
    std::vector<double> reference_;  // The first rows of the product.
    std::vector<double> from_cublas_;
    double cublas_ms_ = 0;
    double cublas_error_ = 0;
    double previous_ms_ = 0;
    bool passed_ = true;
};

}  // namespace workbook
