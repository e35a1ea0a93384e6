// The runtime calls that take a kernel.
#pragma once

#include <type_traits>
#include <utility>

#include <cuda_emulator/launch.hpp>

namespace cuda_emulator {

/// While one exists, calling a kernel launches nothing and only says which kernel it is.
struct KernelQuery {
    KernelQuery();
    ~KernelQuery();
    KernelQuery(const KernelQuery&) = delete;
    KernelQuery& operator=(const KernelQuery&) = delete;

    Kernel* kernel = nullptr;
};

template <class T>
T& zeroed() {
    alignas(T) static unsigned char bytes[sizeof(T)];
    return *reinterpret_cast<T*>(bytes);
}

/// The record of a kernel; null where it cannot be asked, and then a setting applies to every kernel.
template <class... Parameters>
Kernel* find_kernel([[maybe_unused]] void (*function)(Parameters...)) {
    KernelQuery query;
    if constexpr ((std::is_trivially_copy_constructible_v<Parameters> && ...)) {
        function(zeroed<std::remove_reference_t<Parameters>>()...);
    }
    return query.kernel;
}
inline Kernel* find_kernel(const void* /*function*/) {
    return nullptr;
}

cudaError_t set_attribute(Kernel* kernel, cudaFuncAttribute attribute, int value);
cudaError_t get_attributes(cudaFuncAttributes* attributes, const Kernel* kernel);
cudaError_t active_blocks(int* blocks, const Kernel* kernel, int block_size, size_t shared_bytes);
cudaError_t best_block_size(int* grid_size, int* block_size, const Kernel* kernel, size_t shared_bytes,
                            int limit);
/// What the last launch of this thread returned.
cudaError_t launch_status();

template <class... Parameters, size_t... index>
void call_kernel(void (*function)(Parameters...), [[maybe_unused]] void** arguments,
                 std::index_sequence<index...>) {
    function(*static_cast<std::remove_reference_t<Parameters>*>(arguments[index])...);
}

}  // namespace cuda_emulator

template <class Function>
cudaError_t cudaFuncSetAttribute(Function* kernel, cudaFuncAttribute attribute, int value) {
    return cuda_emulator::set_attribute(cuda_emulator::find_kernel(kernel), attribute, value);
}

template <class Function>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Function* kernel) {
    return cuda_emulator::get_attributes(attributes, cuda_emulator::find_kernel(kernel));
}

template <class Function>
cudaError_t cudaFuncSetCacheConfig(Function* /*kernel*/, cudaFuncCache /*preference*/) {
    return cuda_emulator::set_attribute(nullptr, cudaFuncAttributePreferredSharedMemoryCarveout, 0);
}

template <class Function>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Function kernel, int block_size,
                                                          size_t shared_bytes) {
    return cuda_emulator::active_blocks(blocks, cuda_emulator::find_kernel(kernel), block_size, shared_bytes);
}

template <class Function>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, Function kernel,
                                               size_t shared_bytes = 0, int limit = 0) {
    return cuda_emulator::best_block_size(grid_size, block_size, cuda_emulator::find_kernel(kernel),
                                          shared_bytes, limit);
}

template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
    const cuda_emulator::Configuration configuration(grid, block, shared_bytes, stream);
    cuda_emulator::call_kernel(kernel, arguments, std::index_sequence_for<Parameters...>{});
    return cuda_emulator::launch_status();
}

template <class Void, std::enable_if_t<std::is_void_v<Void>, int> = 0>
cudaError_t cudaLaunchKernel(Void* /*kernel*/, dim3 /*grid*/, dim3 /*block*/, void** /*arguments*/,
                             size_t /*shared_bytes*/ = 0, cudaStream_t /*stream*/ = nullptr) {
    static_assert(!std::is_void_v<Void>, "cudaLaunchKernel with a void* kernel needs a GPU: remove the cast");
    return cudaErrorNotSupported;
}
