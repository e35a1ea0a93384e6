/// @file
/// Whether there is a GPU, and what it can do. Lesson 02 shows the calls that these wrap.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <string>

#include "common/cuda_check.hpp"

namespace workbook {

/// CUDA writes version 12.6 as 12060.
inline std::string version_text(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

/// Turns a failure of cudaGetDeviceCount into its cause and its fix.
inline std::string why_no_gpu(cudaError_t status, int driver_version, int runtime_version) {
    // On Windows, CUDA 13 keeps even the names of its errors in the driver.
    if (cudaGetErrorName(status) == nullptr) {
        return "No NVIDIA driver is installed, or only one too old for CUDA " +
               version_text(runtime_version) + " (error " + std::to_string(status) +
               "). Install a current driver.";
    }
    const std::string code = std::string(" (") + cudaGetErrorName(status) + ")";
    // A missing driver gives the same status as an old one; only its version, 0, tells them apart.
    if (status == cudaErrorInsufficientDriver && driver_version == 0) {
        return "No NVIDIA driver is installed" + code + ". Install one, if this PC has an NVIDIA card.";
    }
    if (status == cudaErrorInsufficientDriver) {
        return "The NVIDIA driver is too old" + code + ": it supports CUDA " + version_text(driver_version) +
               ", and this program was built with " + version_text(runtime_version) +
               ". Update the driver, or build with an older toolkit.";
    }
    if (status == cudaErrorNoDevice) {
        return "The NVIDIA driver sees no GPU" + code + ". Check nvidia-smi and CUDA_VISIBLE_DEVICES.";
    }
    return "CUDA cannot start" + code + ": " + cudaGetErrorString(status) + ".";
}

/// Stops the program, with the reason, unless there is a GPU that it can use.
inline void require_device() {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status != cudaSuccess) {
        int driver_version = 0;
        cudaDriverGetVersion(&driver_version);  // A broken driver leaves it 0, and `status` says more.
        stop(why_no_gpu(status, driver_version, CUDART_VERSION));
    }
}

/// The number of the device that this thread's CUDA calls go to.
inline int current_device() {
    int device = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    return device;
}

/// One fact about a device, such as `cudaDevAttrMultiProcessorCount`.
inline int device_attribute(cudaDeviceAttr attribute, int device = current_device()) {
    int value = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&value, attribute, device));
    return value;
}

/// The name of the current device.
inline std::string device_name() {
    cudaDeviceProp properties{};
    CUDA_CHECK(cudaGetDeviceProperties(&properties, current_device()));
    return properties.name;
}

/// The most that a device's memory can move, reads and writes together, in 10^9 bytes a second.
inline double peak_bandwidth_gb_s(int device = current_device()) {
    const double clock_hz = 1e3 * device_attribute(cudaDevAttrMemoryClockRate, device);
    const double bus_bytes = device_attribute(cudaDevAttrGlobalMemoryBusWidth, device) / 8.0;
    return 2 * clock_hz * bus_bytes / 1e9;  // The memory transfers on both edges of its clock.
}

/// `rate` as a percentage of `peak`. It is 0 on a card that does not report the figures for a peak.
inline double percent_of_peak(double rate, double peak) {
    return peak > 0 ? 100 * rate / peak : 0;
}

/// Stops the program unless `bytes` can be had on the current device. `option` is the flag that set the size.
inline void require_memory(std::size_t bytes, const std::string& option) {
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    if (bytes <= free_bytes) {
        return;
    }
    // A card that shares the CPU's memory does not count what the system would give up for it, so try.
    void* trial = nullptr;
    if (bytes > total_bytes || cudaMalloc(&trial, bytes) != cudaSuccess) {
        stop("This needs " + std::to_string(bytes >> 20) + " MiB of device memory, and " +
             std::to_string(free_bytes >> 20) + " MiB are free. Choose a smaller " + option + ".");
    }
    CUDA_CHECK(cudaFree(trial));
}

}  // namespace workbook
