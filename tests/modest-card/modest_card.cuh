// Put before a lesson, this makes the card understate itself: its clocks, bus, cache and free memory are
// divided by $UNDERSTATE_BY. A Jetson Orin's memory clock is 3.5 times too low, and other cards report 0.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdlib>

namespace modest {

template <typename Number>
void understate(Number& figure) {
    const char* divisor = std::getenv("UNDERSTATE_BY");
    figure = static_cast<Number>(static_cast<double>(figure) /
                                 std::strtod(divisor != nullptr ? divisor : "1", nullptr));
}

inline cudaError_t get_attribute(int* value, cudaDeviceAttr attribute, int device) {
    const cudaError_t status = cudaDeviceGetAttribute(value, attribute, device);
    if (attribute == cudaDevAttrClockRate || attribute == cudaDevAttrMemoryClockRate ||
        attribute == cudaDevAttrGlobalMemoryBusWidth || attribute == cudaDevAttrL2CacheSize) {
        understate(*value);
    }
    return status;
}

inline cudaError_t get_properties(cudaDeviceProp* properties, int device) {
    const cudaError_t status = cudaGetDeviceProperties(properties, device);
    understate(properties->memoryBusWidth);
    understate(properties->l2CacheSize);
    return status;
}

inline cudaError_t get_memory(std::size_t* free_bytes, std::size_t* total_bytes) {
    const cudaError_t status = cudaMemGetInfo(free_bytes, total_bytes);
    understate(*free_bytes);
    return status;
}

}  // namespace modest

#undef cudaGetDeviceProperties  // CUDA 12 has a macro of this name.
#define cudaGetDeviceProperties modest::get_properties
#define cudaDeviceGetAttribute modest::get_attribute
#define cudaMemGetInfo modest::get_memory
