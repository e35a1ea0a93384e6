// What an emulated library, such as cuBLAS, needs from the runtime.
#pragma once

#include <cuda_emulator/runtime_types.hpp>

#include <cstddef>
#include <functional>
#include <vector>

namespace cuda_emulator {

/// What a piece of work does with a range of memory.
enum class Use : unsigned char { read, write, update };

/// `rows` runs of `bytes` bytes, each `pitch` bytes after the last.
struct Range {
    const void* start = nullptr;
    std::size_t bytes = 0;
    Use use = Use::read;
    std::size_t rows = 1;
    std::size_t pitch = 0;
};

/// Queues `work` on a stream, as a kernel named `name` (a literal) that touches `ranges` of device memory.
/// If a range is not device memory the work is dropped and the device fails with an illegal address.
/// `work` must not call the CUDA runtime.
cudaError_t enqueue(cudaStream_t stream, const char* name, std::vector<Range> ranges,
                    std::function<void()> work);

/// Tells the checker that a library call is about to return a failure, which the program must look at.
void library_call_failed(const char* call, const char* status);

}  // namespace cuda_emulator
