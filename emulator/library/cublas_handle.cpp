// cuBLAS's handle, its status texts, and its copies of vectors and matrices.
#include "emulator/library/cublas_handle.hpp"

#include <optional>

#include "cuda_emulator/library.hpp"

using cuda_emulator::cublas_failure;

namespace {

struct StatusText {
    cublasStatus_t status;
    const char* name;
    const char* text;
};

#define STATUS(name, text) {CUBLAS_STATUS_##name, "CUBLAS_STATUS_" #name, text}
constexpr StatusText status_texts[] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "the library was not initialized"),
    STATUS(ALLOC_FAILED, "the resource allocation failed"),
    STATUS(INVALID_VALUE, "an unsupported value or parameter was passed to the function"),
    STATUS(ARCH_MISMATCH, "the function requires an architectural feature absent from the device"),
    STATUS(MAPPING_ERROR, "an access to GPU memory space failed"),
    STATUS(EXECUTION_FAILED, "the function failed to launch on the GPU"),
    STATUS(INTERNAL_ERROR, "an internal operation failed"),
    STATUS(NOT_SUPPORTED, "the requested functionality is not supported"),
    STATUS(LICENSE_ERROR, "an error was detected when checking the current licensing"),
};

StatusText text_of(cublasStatus_t status) {
    for (const StatusText& entry : status_texts) {
        if (entry.status == status) {
            return entry;
        }
    }
    return {status, "<unknown>", "<unknown>"};
}

template <class T>
cublasStatus_t set(const char* call, cublasHandle_t handle, T cublasContext::* setting, T value) {
    if (handle == nullptr) {
        return cublas_failure(call, CUBLAS_STATUS_NOT_INITIALIZED);
    }
    handle->*setting = value;
    return CUBLAS_STATUS_SUCCESS;
}

template <class T>
cublasStatus_t get(const char* call, cublasHandle_t handle, T cublasContext::* setting, T* value) {
    if (handle == nullptr || value == nullptr) {
        return cublas_failure(
            call, handle == nullptr ? CUBLAS_STATUS_NOT_INITIALIZED : CUBLAS_STATUS_INVALID_VALUE);
    }
    *value = handle->*setting;
    return CUBLAS_STATUS_SUCCESS;
}

// A vector is a matrix of one row, whose leading dimension is its increment.
cublasStatus_t copy_matrix(const char* call, cudaMemcpyKind kind, int rows, int columns, int element_bytes,
                           const void* from, int from_stride, void* to, int to_stride,
                           std::optional<cudaStream_t> stream = {}) {
    if (rows < 0 || columns < 0 || element_bytes <= 0 || from_stride <= 0 || to_stride <= 0) {
        return cublas_failure(call, CUBLAS_STATUS_INVALID_VALUE);
    }
    const size_t size = element_bytes;
    const bool packed = from_stride == rows && to_stride == rows;
    const size_t width = size * rows * (packed ? columns : 1);
    const size_t height = packed ? 1 : columns;
    const size_t from_pitch = packed ? width : size * from_stride;
    const size_t to_pitch = packed ? width : size * to_stride;
    const cudaError_t copied =
        stream ? cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, *stream)
               : cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
    if (copied != cudaSuccess) {
        cudaGetLastError();  // The real library has a runtime of its own, and leaves no error in the
                             // program's.
        return cublas_failure(call, CUBLAS_STATUS_MAPPING_ERROR);
    }
    return CUBLAS_STATUS_SUCCESS;
}

constexpr cudaMemcpyKind upload = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind download = cudaMemcpyDeviceToHost;

}  // namespace

cublasStatus_t cuda_emulator::cublas_failure(const char* call, cublasStatus_t status) {
    library_call_failed(call, cublasGetStatusName(status));
    return status;
}

const char* cublasGetStatusName(cublasStatus_t status) {
    return text_of(status).name;
}

const char* cublasGetStatusString(cublasStatus_t status) {
    return text_of(status).text;
}

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
    if (handle == nullptr) {
        return cublas_failure(__func__, CUBLAS_STATUS_INVALID_VALUE);
    }
    *handle = new cublasContext;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    if (handle == nullptr) {
        return cublas_failure(__func__, CUBLAS_STATUS_NOT_INITIALIZED);
    }
    delete handle;
    cudaDeviceSynchronize();  // As cuBLAS documents: it frees device memory, and that waits for the device.
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetVersion(cublasHandle_t /*handle*/, int* version) {
    if (version == nullptr) {
        return cublas_failure(__func__, CUBLAS_STATUS_INVALID_VALUE);
    }
    *version = 130000;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    return set(__func__, handle, &cublasContext::stream, stream);
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
    return get(__func__, handle, &cublasContext::stream, stream);
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    return set(__func__, handle, &cublasContext::math, mode);
}

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
    return get(__func__, handle, &cublasContext::math, mode);
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    return set(__func__, handle, &cublasContext::pointers, mode);
}

cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
    return get(__func__, handle, &cublasContext::pointers, mode);
}

cublasStatus_t cublasSetVector(int n, int element_bytes, const void* host, int incx, void* device, int incy) {
    return copy_matrix(__func__, upload, 1, n, element_bytes, host, incx, device, incy);
}

cublasStatus_t cublasGetVector(int n, int element_bytes, const void* device, int incx, void* host, int incy) {
    return copy_matrix(__func__, download, 1, n, element_bytes, device, incx, host, incy);
}

cublasStatus_t cublasSetMatrix(int rows, int columns, int element_bytes, const void* host, int lda,
                               void* device, int ldb) {
    return copy_matrix(__func__, upload, rows, columns, element_bytes, host, lda, device, ldb);
}

cublasStatus_t cublasGetMatrix(int rows, int columns, int element_bytes, const void* device, int lda,
                               void* host, int ldb) {
    return copy_matrix(__func__, download, rows, columns, element_bytes, device, lda, host, ldb);
}

cublasStatus_t cublasSetVectorAsync(int n, int element_bytes, const void* host, int incx, void* device,
                                    int incy, cudaStream_t stream) {
    return copy_matrix(__func__, upload, 1, n, element_bytes, host, incx, device, incy, stream);
}

cublasStatus_t cublasGetVectorAsync(int n, int element_bytes, const void* device, int incx, void* host,
                                    int incy, cudaStream_t stream) {
    return copy_matrix(__func__, download, 1, n, element_bytes, device, incx, host, incy, stream);
}

cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int element_bytes, const void* host, int lda,
                                    void* device, int ldb, cudaStream_t stream) {
    return copy_matrix(__func__, upload, rows, columns, element_bytes, host, lda, device, ldb, stream);
}

cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int element_bytes, const void* device, int lda,
                                    void* host, int ldb, cudaStream_t stream) {
    return copy_matrix(__func__, download, rows, columns, element_bytes, device, lda, host, ldb, stream);
}
