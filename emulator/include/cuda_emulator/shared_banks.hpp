// The width of shared memory's banks. Only Kepler could change it, but the books of its time all ask.
#pragma once

#include <cuda_emulator/runtime_types.hpp>

enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte,
};

inline cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* width) {
    *width = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

inline cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*width*/) {
    return cudaSuccess;
}

template <class Function>
cudaError_t cudaFuncSetSharedMemConfig(Function* /*kernel*/, cudaSharedMemConfig /*width*/) {
    return cudaSuccess;
}
