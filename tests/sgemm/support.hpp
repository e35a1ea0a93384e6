// What the SGEMM tests share.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <random>
#include <vector>

#include "common/buffers.hpp"
#include "common/test_data.hpp"

// The emulator gets smaller and fewer cases.
#ifdef __NVCC__
constexpr bool on_gpu = true;
#else
constexpr bool on_gpu = false;
#endif

constexpr float infinity = std::numeric_limits<float>::infinity();

// Normally distributed values, which unlike uniform ones use every bit however small they are.
inline std::vector<float> normal_floats(std::size_t count, unsigned seed) {
    std::vector<float> values = workbook::random_floats(count, seed, 1e-9F, 1);
    const std::vector<float> angles = workbook::random_floats(count, seed + 1000, 0, 6.2831853F);
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = std::sqrt(-2 * std::log(values[i])) * std::cos(angles[i]);
    }
    return values;
}

// Values on the device, `misalignment` floats past an aligned address, with NaN on both sides of them.
// A stray read spoils the result, and a stray write shows in margins_intact().
class Fenced {
public:
    explicit Fenced(const std::vector<float>& values, int misalignment = 0)
        : start_(margin + misalignment), count_(values.size()), buffer_(start_ + count_ + margin) {
        std::vector<float> all(buffer_.size(), NAN);
        std::copy(values.begin(), values.end(), all.data() + start_);
        buffer_.upload(all);
        CUDA_CHECK(cudaDeviceSynchronize());  // The copy may still be under way, and not all streams wait.
    }

    float* data() { return buffer_.data() + start_; }

    std::vector<float> download() const {
        const std::vector<float> all = buffer_.download();
        return {all.data() + start_, all.data() + start_ + count_};
    }

    bool margins_intact() const {
        const std::vector<float> all = buffer_.download();
        const auto is_nan = [](float value) { return std::isnan(value); };
        return std::all_of(all.data(), all.data() + start_, is_nan) &&
               std::all_of(all.data() + start_ + count_, all.data() + all.size(), is_nan);
    }

private:
    static constexpr std::size_t margin = 256;
    std::size_t start_;
    std::size_t count_;
    workbook::DeviceBuffer<float> buffer_;
};

// Seeded choices that are the same on every platform.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int from(int lowest, int highest) {
        return lowest + static_cast<int>(engine_() % static_cast<unsigned>(highest - lowest + 1));
    }

    template <typename T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[from(0, static_cast<int>(choices.size()) - 1)];
    }

private:
    std::mt19937 engine_;
};
