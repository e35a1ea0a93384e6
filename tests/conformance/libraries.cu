// cuBLAS, half precision and the warp matrix functions.
#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <math_constants.h>
#include <mma.h>

#include "tests/conformance/show.cuh"

namespace wmma = nvcuda::wmma;

void show(const char* what, cublasStatus_t status) {
    std::printf("%s: %s\n", what, cublasGetStatusName(status));
}

void show_floats(const char* what, const float* device, int count) {
    float host[16];
    cublasGetVector(count, sizeof(float), device, 1, host, 1);
    std::printf("%s:", what);
    for (int i = 0; i < count; ++i) {
        std::printf(" %g", host[i]);
    }
    std::printf("\n");
}

void products(cublasHandle_t handle, const float* a, const float* b, float* c) {
    const float one = 1;
    const float two = 2;
    const float zero = 0;
    const cublasOperation_t n = CUBLAS_OP_N;
    const cublasOperation_t t = CUBLAS_OP_T;
    CUDA_CHECK(cudaMemset(c, 0xff, 16 * sizeof(float)));
    cublasSgemm(handle, n, n, 2, 3, 4, &one, a, 2, b, 4, &zero, c, 2);
    show_floats("beta 0 overwrites NaN", c, 6);
    cublasSgemm(handle, t, n, 2, 3, 4, &two, a, 5, b, 4, &one, c, 2);
    show_floats("A transposed, padded, accumulating", c, 6);
    cublasSgemm(handle, n, t, 2, 2, 3, &one, a, 2, b, 3, &zero, c, 3);
    show_floats("B transposed, C padded", c, 6);
    cublasSgemm(handle, n, n, 2, 3, 0, &one, a, 2, b, 1, &two, c, 2);
    show_floats("k = 0 scales C", c, 6);
    cublasSgemv(handle, t, 3, 2, &one, a, 4, b, 2, &zero, c, 1);
    show_floats("sgemv", c, 2);
    cublasSaxpy(handle, 3, &two, a, -1, c, 2);
    cublasSscal(handle, 2, &two, c, 1);
    show_floats("saxpy backwards, then sscal", c, 6);
    cublasSgeam(handle, t, n, 2, 3, &one, a, 3, &two, b, 2, c, 2);
    show_floats("sgeam", c, 6);

    float dot = 0;
    float sum = 0;
    float norm = 0;
    int largest = 0;
    cublasSdot(handle, 5, a, 1, b, 2, &dot);
    cublasSasum(handle, 8, b, 1, &sum);
    cublasSnrm2(handle, 2, a + 2, 1, &norm);
    cublasIsamax(handle, 8, b, 1, &largest);
    std::printf("sdot %g, sasum %g, snrm2 %g, isamax %d\n", dot, sum, norm, largest);

    show("m = 0", cublasSgemm(handle, n, n, 0, 3, 4, &one, a, 1, b, 4, &zero, c, 1));
    show("m < 0", cublasSgemm(handle, n, n, -1, 3, 4, &one, a, 2, b, 4, &zero, c, 2));
    show("lda too small", cublasSgemm(handle, t, n, 2, 3, 4, &one, a, 2, b, 4, &zero, c, 2));
    show("ldb too small", cublasSgemm(handle, n, n, 2, 3, 4, &one, a, 2, b, 3, &zero, c, 2));
    show("ldc too small", cublasSgemm(handle, n, n, 2, 3, 4, &one, a, 2, b, 4, &zero, c, 1));
    show("null alpha", cublasSgemm(handle, n, n, 2, 3, 4, nullptr, a, 2, b, 4, &zero, c, 2));
    show("null handle", cublasSgemm(nullptr, n, n, 2, 3, 4, &one, a, 2, b, 4, &zero, c, 2));
}

void cublas() {
    float host[32];
    for (int i = 0; i < 16; ++i) {
        host[i] = static_cast<float>(i + 1);
        host[16 + i] = static_cast<float>(i * 5 % 7 - 4);
    }
    float* device = nullptr;
    CUDA_CHECK(cudaMalloc(&device, 48 * sizeof(float)));
    cublasHandle_t handle = nullptr;
    show("create", cublasCreate(&handle));
    show("set vector", cublasSetVector(32, sizeof(float), host, 1, device, 1));
    products(handle, device, device + 16, device + 32);
    show("set matrix", cublasSetMatrix(2, 2, sizeof(float), host, 4, device + 32, 3));
    show_floats("which gives", device + 32, 6);
    show("increment 0", cublasSetVector(4, sizeof(float), host, 0, device, 1));
    show("negative rows", cublasGetMatrix(-1, 2, sizeof(float), device, 2, host, 2));
    show("rows beyond lda", cublasGetMatrix(3, 2, sizeof(float), device, 2, host, 3));
    show("vector too long", cublasSetVector(20, sizeof(float), host, 1, device + 32, 1));
    show("which leaves", cudaGetLastError());
    show("destroy", cublasDestroy(handle));
    CUDA_CHECK(cudaFree(device));
    const int codes[] = {0, 1, 3, 7, 8, 11, 13, 14, 15};
    for (const int code : codes) {
        const auto status = static_cast<cublasStatus_t>(code);
        std::printf("%d %s: %s\n", code, cublasGetStatusName(status), cublasGetStatusString(status));
    }
}

__global__ void halves(int* out) {
    const float values[] = {1.0F,     -0.1F, 2049.0F, 2051.0F, 65519.0F,
                            65520.0F, 6e-8F, 2.9e-8F, 3e-8F,   6.1e-5F};
    const auto zero = static_cast<float>(out[100]);
    for (int i = 0; i < 10; ++i) {
        out[i] = __half_as_ushort(__float2half(values[i] + zero));
    }
    out[10] = __half_as_ushort(__float2half_rz(zero + 2051.0F));
    out[11] = __half_as_ushort(__float2half(zero * CUDART_INF_F));
    const __half2 pair =
        __hfma2(__floats2half2_rn(zero + 1.5F, 3), __float2half2_rn(0.1F), __float2half2_rn(1));
    out[12] = __half_as_ushort(__low2half(pair));
    out[13] = __float_as_int(__high2float(pair));
    out[14] = __float_as_int(__half2float(__ushort_as_half(static_cast<unsigned short>(out[100] + 3))));
}

// Multiplies small integers, then a row and column whose exact product needs more bits than a float has.
__global__ void matrix_product(int* out) {
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
    __shared__ __align__(32) __half a[16 * 24];
    __shared__ __align__(32) __half b[16 * 16];
    __shared__ __align__(32) float c[16 * 16];
    for (int i = static_cast<int>(threadIdx.x); i < 256; i += 32) {
        const int row = i / 16;
        const int column = i % 16;
        const float small = row == 15 ? 3.0F / 4096 : static_cast<float>((row * 3 + column) % 5 - 2);
        a[row * 24 + column] = __float2half(row == 15 && column == 0 ? 1024.0F : small);
        b[i] = __float2half(row == 15 ? (column == 0 ? 1.0F : 0.125F)
                                      : static_cast<float>((row + column * 2) % 7 - 3));
    }
    __syncwarp();
    wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::fill_fragment(sum, 1.0F);
    wmma::load_matrix_sync(left, a, 24);
    wmma::load_matrix_sync(right, b, 16);
    wmma::mma_sync(sum, left, right, sum);
    for (int i = 0; i < sum.num_elements; ++i) {
        sum.x[i] *= 2;
    }
    wmma::store_matrix_sync(c, sum, 16, wmma::mem_col_major);
    __syncwarp();
    if (threadIdx.x < 15) {
        out[threadIdx.x] = static_cast<int>(c[threadIdx.x * 16 + threadIdx.x * 7 % 15]);
    } else if (threadIdx.x == 15) {
        out[15] = static_cast<int>((c[255] - 2050) * 4096);
        out[16] = left.num_elements;
        out[17] = sum.num_elements;
    }
#endif
}

int main() {
    cublas();
    show_kernel("half bits", halves, 1, 1, 15);
    show_kernel("wmma", matrix_product, 1, 32, 18);
}
