/// @file
/// Checks and times one way of summing squares after another, for lessons 07 to 11.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <vector>

#include "common/buffers.hpp"
#include "common/device.hpp"
#include "common/test_data.hpp"
#include "common/timing.hpp"
#include "common/total.cuh"

namespace workbook {

/// The most digits that a lesson takes: 16 GiB of them.
constexpr std::size_t most_digits = std::size_t{1} << 32;

/// Holds random digits on both sides, and prints a table with a row for each step.
class SumLadder {
public:
    /// Makes the digits, and copies them to the GPU.
    explicit SumLadder(std::size_t count) : on_device_(room_for(count)), on_host_(random_digits(count)) {
        on_device_.upload(on_host_);
    }

    /// The digits, in ordinary host memory.
    const std::vector<int>& digits() const { return on_host_; }

    /// Begins the table. Each step is shown as a share of `limit_gb_s`, which `limit` names.
    void begin(const char* limit = "memory", double limit_gb_s = peak_bandwidth_gb_s()) {
        limit_gb_s_ = limit_gb_s;
        std::printf("%zu digits on %s\n", on_host_.size(), device_name().c_str());
        std::printf("Sum of squares on the CPU: %llu\n", cpu_sum(on_host_.size()));
        std::printf("Limit of the %s: %.1f GB/s\n", limit, limit_gb_s);
        std::printf("%-28s %12s %10s %9s %9s %9s\n", "step", "sum", "ms", "GB/s", "gain", "of limit");
    }

    /// A step whose `launch(values, count, total)` adds to the total, which is cleared before each run.
    /// A very slow step takes only the first `most` digits.
    template <typename Launch>
    void add_step(const char* name, const Launch& launch, std::size_t most = most_digits) {
        const auto clear_and_launch = [&](const int* values, std::size_t count, Total* total) {
            CUDA_CHECK(cudaMemsetAsync(total, 0, sizeof(Total)));
            launch(values, count, total);
        };
        write_step(name, clear_and_launch, most);
    }

    /// A step whose `launch(values, count, total)` overwrites the total.
    template <typename Launch>
    void write_step(const char* name, const Launch& launch, std::size_t most = most_digits) {
        device_step(name, launch, std::min(most, on_device_.size()), Total{~Sum{0}, 1});
    }

    /// A step whose `launch(values, count, sum)` writes a bare sum, with no word on overflow.
    template <typename Launch>
    void library_step(const char* name, const Launch& launch) {
        const auto launch_on_value = [&](const int* values, std::size_t count, Total* total) {
            launch(values, count, &total->value);
        };
        device_step(name, launch_on_value, on_device_.size(), Total{~Sum{0}, 0});
    }

    /// A step whose `sum(values, count)` reads host memory and returns the total.
    template <typename Function>
    void host_step(const char* name, const Function& sum) {
        Total total{};
        const double ms = median_cpu_ms([&] { total = sum(on_host_.data(), on_host_.size()); });
        print_row(name, on_host_.size(), total, ms);
    }

    /// Whether every step gave the CPU's answer.
    bool passed() const { return passed_; }

private:
    static std::size_t room_for(std::size_t count) {
        require_memory(bytes_of<int>(count), "--count");
        return count;
    }

    // The total starts wrong, so that a step which writes nothing cannot inherit the last one's answer.
    template <typename Launch>
    void device_step(const char* name, const Launch& launch, std::size_t count, const Total& wrong) {
        total_.upload({wrong});
        const double ms = median_gpu_ms([&] {
            launch(on_device_.data(), count, total_.data());
            CUDA_CHECK(cudaGetLastError());
        });
        print_row(name, count, total_.download().front(), ms);
    }

    Sum cpu_sum(std::size_t count) const {
        Sum sum = 0;  // Squares of digits are too small to overflow.
        for (std::size_t i = 0; i < count; ++i) {
            sum += square(on_host_[i]);
        }
        return sum;
    }

    void print_row(const char* name, std::size_t count, const Total& total, double ms) {
        const bool right = total.overflowed == 0 && total.value == cpu_sum(count);
        const double gb_s = static_cast<double>(bytes_of<int>(count)) / ms / 1e6;
        const double gain = last_gb_s_ > 0 ? gb_s / last_gb_s_ : 1;
        std::printf("%-28s %12llu %10.4f %9.2f %8.2fx %8.2f%%%s\n", name, total.value, ms, gb_s, gain,
                    percent_of_peak(gb_s, limit_gb_s_), right ? "" : "  WRONG");
        last_gb_s_ = gb_s;
        passed_ = passed_ && right;
    }

    DeviceBuffer<int> on_device_;
    std::vector<int> on_host_;
    DeviceBuffer<Total> total_{1};
    double limit_gb_s_ = 0;
    double last_gb_s_ = 0;
    bool passed_ = true;
};

}  // namespace workbook
