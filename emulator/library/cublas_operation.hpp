/// @file
/// One call of a cuBLAS routine: its checks, the memory it touches, and its place on the handle's stream.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <string>

#include "cuda_emulator/library.hpp"
#include "emulator/library/cublas_handle.hpp"

namespace cuda_emulator {

/// A matrix with any distances between its elements. A vector is a matrix of one column.
template <class T>
struct Strided {
    T* first;
    std::ptrdiff_t down;
    std::ptrdiff_t across;

    T& operator()(int row, int column = 0) const { return first[row * down + column * across]; }
};

/// Alpha or beta: read at the call from host memory, or when the work runs from device memory.
template <class T>
struct Scalar {
    T value;
    const T* on_device;

    T get() const { return on_device != nullptr ? *on_device : value; }
    bool known_zero() const { return on_device == nullptr && value == 0; }
};

/// Collects a call's arguments. After the first bad one the rest are ignored, and `submit` reports it.
class CublasOperation {
public:
    CublasOperation(const char* name, cublasHandle_t handle)
        : name_(name),
          handle_(handle),
          status_(handle != nullptr ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED) {}

    /// Refuses the call, with the line that the real library prints. `position` counts as Fortran's BLAS
    /// does.
    void require(bool valid, int position) {
        if (!valid && status_ == CUBLAS_STATUS_SUCCESS) {
            status_ = CUBLAS_STATUS_INVALID_VALUE;
            std::string routine = name_ + sizeof "cublas" - 1;
            for (char& letter : routine) {
                letter = static_cast<char>(std::toupper(letter));
            }
            std::printf(" ** On entry to %-6s parameter number %d had an illegal value\n", routine.c_str(),
                        position);
        }
    }

    template <class T>
    Scalar<T> scalar(const T* pointer) {
        if (!accepts(pointer)) {
            return {};
        }
        if (handle_->pointers == CUBLAS_POINTER_MODE_HOST) {
            return {*pointer, nullptr};
        }
        ranges_.push_back({pointer, sizeof(T), Use::read});
        return {0, pointer};
    }

    /// The `rows` x `columns` matrix that `transpose` makes of what is stored at `data`.
    template <class T>
    Strided<T> matrix(Use use, T* data, int rows, int columns, int stride,
                      cublasOperation_t transpose = CUBLAS_OP_N) {
        const bool plain = transpose == CUBLAS_OP_N;
        if (rows > 0 && columns > 0) {
            ranges_.push_back({data, sizeof(T) * (plain ? rows : columns), use,
                               static_cast<std::size_t>(plain ? columns : rows), sizeof(T) * stride});
        }
        return plain ? Strided<T>{data, 1, stride} : Strided<T>{data, stride, 1};
    }

    /// With a negative increment, a vector is stored from its last element to its first.
    template <class T>
    Strided<T> vector(Use use, T* data, int count, int increment) {
        if (increment == 1) {
            return matrix(use, data, count, 1, std::max(count, 1));
        }
        matrix(use, data, 1, increment == 0 ? std::min(count, 1) : count, std::max(std::abs(increment), 1));
        return {increment < 0 && count > 0 ? data - std::ptrdiff_t{count - 1} * increment : data, increment,
                0};
    }

    /// Queues the work, unless an argument was refused.
    cublasStatus_t submit(std::function<void()> work) {
        if (status_ == CUBLAS_STATUS_SUCCESS &&
            enqueue(handle_->stream, name_, ranges_, std::move(work)) != cudaSuccess) {
            status_ = CUBLAS_STATUS_EXECUTION_FAILED;
        }
        return status_ == CUBLAS_STATUS_SUCCESS ? status_ : cublas_failure(name_, status_);
    }

    /// Queues work that gives one number, and waits for it if that goes to host memory.
    template <class T, class Compute>
    cublasStatus_t submit(T* result, Compute compute) {
        const bool to_host = accepts(result) && handle_->pointers == CUBLAS_POINTER_MODE_HOST;
        if (!to_host) {
            ranges_.push_back({result, sizeof(T), Use::write});
        }
        const cublasStatus_t status = submit([=] { *result = static_cast<T>(compute()); });
        if (status == CUBLAS_STATUS_SUCCESS && to_host &&
            cudaStreamSynchronize(handle_->stream) != cudaSuccess) {
            cudaGetLastError();
            return cublas_failure(name_, CUBLAS_STATUS_EXECUTION_FAILED);
        }
        return status;
    }

private:
    bool accepts(const void* pointer) {
        if (pointer == nullptr && status_ == CUBLAS_STATUS_SUCCESS) {
            status_ = CUBLAS_STATUS_INVALID_VALUE;
        }
        return status_ == CUBLAS_STATUS_SUCCESS;
    }

    const char* name_;
    cublasHandle_t handle_;
    cublasStatus_t status_;
    std::vector<Range> ranges_;
};

}  // namespace cuda_emulator
