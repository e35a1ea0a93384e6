/// @file
/// Asynchronous copies from global to shared memory. Here each is done at once, which a GPU may also do, so
/// the checker sees a missing barrier after them but not a missing `__pipeline_wait_prior`.
#pragma once

#include <cuda_runtime.h>

/// Copies 4, 8 or 16 aligned bytes, of which the last `zeros` are cleared and not read.
inline void __pipeline_memcpy_async(void* shared, const void* global, size_t bytes, size_t zeros = 0) {
    uint4 kept{};
    if (zeros != 0) {
        for (size_t i = 0; i + zeros < bytes; ++i) {
            reinterpret_cast<char*>(&kept)[i] = static_cast<const char*>(global)[i];
        }
        global = &kept;
    }
    if (bytes == sizeof(uint4)) {
        *static_cast<uint4*>(shared) = *static_cast<const uint4*>(global);
    } else if (bytes == sizeof(uint2)) {
        *static_cast<uint2*>(shared) = *static_cast<const uint2*>(global);
    } else {
        *static_cast<unsigned*>(shared) = *static_cast<const unsigned*>(global);
    }
}

inline void __pipeline_commit() {}
inline void __pipeline_wait_prior(size_t /*batches_still_in_flight*/) {}
