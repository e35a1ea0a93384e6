// What a kernel can use without including anything: its indices, barriers, fences, clocks and cache hints.
#pragma once

#include <type_traits>

#include <vector_types.h>
#include <cuda_emulator/keywords.hpp>

// The compiler does not instrument reads of constants, which spares the checker a third of its work. In a
// plain build the loop over a block's threads is inlined around the kernel, and must write threadIdx.
#ifdef CUDA_EMULATOR_CHECKING
#define CUDA_EMULATOR_INDEX extern CUDA_EMULATOR_THREAD_LOCAL const
#else
#define CUDA_EMULATOR_INDEX extern CUDA_EMULATOR_THREAD_LOCAL
#endif
extern "C" {
CUDA_EMULATOR_INDEX uint3 threadIdx;
CUDA_EMULATOR_INDEX uint3 blockIdx;
CUDA_EMULATOR_INDEX dim3 blockDim;
CUDA_EMULATOR_INDEX dim3 gridDim;
}
#undef CUDA_EMULATOR_INDEX

constexpr int warpSize = 32;

void __syncthreads();
int __syncthreads_count(int predicate);
int __syncthreads_and(int predicate);
int __syncthreads_or(int predicate);

void __threadfence_block();
void __threadfence();
void __threadfence_system();

/// Nanoseconds of the CPU's clock: the emulated device claims 1 GHz.
long long clock64();
void __nanosleep(unsigned nanoseconds);
[[noreturn]] void __trap();

// A CPU has no use for the cache hints, so these are ordinary loads and stores.
#define CUDA_EMULATOR_LOAD(name) \
    template <class T>           \
    T name(const T* address) {   \
        return *address;         \
    }
#define CUDA_EMULATOR_STORE(name)                        \
    template <class T>                                   \
    void name(T* address, std::common_type_t<T> value) { \
        *address = value;                                \
    }
CUDA_EMULATOR_LOAD(__ldg)
CUDA_EMULATOR_LOAD(__ldca)
CUDA_EMULATOR_LOAD(__ldcg)
CUDA_EMULATOR_LOAD(__ldcs)
CUDA_EMULATOR_LOAD(__ldlu)
CUDA_EMULATOR_LOAD(__ldcv)
CUDA_EMULATOR_STORE(__stwb)
CUDA_EMULATOR_STORE(__stcg)
CUDA_EMULATOR_STORE(__stcs)
CUDA_EMULATOR_STORE(__stwt)
#undef CUDA_EMULATOR_LOAD
#undef CUDA_EMULATOR_STORE
