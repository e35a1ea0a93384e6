// Launch geometry, shared memory, atomics, variables, intrinsics and device printf.
#include <math_constants.h>

#include "tests/conformance/show.cuh"

__global__ void geometry(int* out) {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    atomicAdd(&out[block],
              static_cast<int>(blockIdx.z * 1000 + threadIdx.z * 100 + threadIdx.y * 10 + threadIdx.x));
}

template <class T, int Size>
__global__ void reverse(int* out) {
    __shared__ T tile[Size];
    extern __shared__ int dynamic[];
    tile[threadIdx.x] = static_cast<T>(threadIdx.x + 10 * blockIdx.x);
    dynamic[threadIdx.x] = 100 * static_cast<int>(threadIdx.x);
    __syncthreads();
    out[blockIdx.x * Size + threadIdx.x] = tile[Size - 1 - threadIdx.x] + dynamic[(threadIdx.x + 1) % Size];
}

__global__ void dynamic_arrays_alias(int* out) {
    extern __shared__ int as_integers[];
    extern __shared__ unsigned char as_bytes[];
    as_integers[0] = 0x04030201;
    __syncthreads();
    out[0] = as_bytes[2];
}

__global__ void atomics(int* out) {
    const int t = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    auto* as_unsigned = reinterpret_cast<unsigned*>(out);
    atomicAdd(&out[0], t);
    atomicSub(&out[1], 2);
    atomicMin(&out[2], 50 - t);
    atomicMax(&out[3], t);
    atomicInc(&as_unsigned[4], 6);
    atomicDec(&as_unsigned[5], 6);
    atomicOr(&out[6], 1 << t % 9);
    atomicXor(&out[7], t * t);
    atomicCAS(&out[8], 0, 5);
    atomicExch(&out[9], 3);
    atomicAdd(reinterpret_cast<unsigned long long*>(&out[10]), 1ULL << 31);
    atomicAdd(reinterpret_cast<float*>(&out[12]), 0.5F);
    atomicMax(&as_unsigned[13], static_cast<unsigned>(50 - t));
    atomicAdd(reinterpret_cast<double*>(&out[14]), 0.25);
}

__device__ int counter = 5;
__constant__ int coefficients[3] = {1, 2, 3};
__global__ void variables(int* out) {
    out[0] = counter++;
    out[1] = coefficients[0] * 100 + coefficients[1] * 10 + coefficients[2];
}

// `out` holds zeros. Adding them keeps the compiler from working the answers out itself.
__global__ void integer_intrinsics(int* out) {
    const int zero = out[100];
    const int results[] = {__popc(zero + 0xf0f1),
                           __popcll(~0ULL + zero),
                           __clz(zero),
                           __clz(zero + 255),
                           __clzll(zero + 1LL),
                           __ffs(zero),
                           __ffs(zero + 40),
                           __ffsll((1LL << 40) + zero),
                           static_cast<int>(__brev(zero + 6)),
                           __mulhi(zero - 7, 1 << 30),
                           static_cast<int>(__umulhi(zero - 7, 1 << 30)),
                           static_cast<int>(__umul64hi(zero - 3LL, ~4ULL)),
                           static_cast<int>(__mul64hi(zero - (3LL << 40), 5LL << 30)),
                           __mul24(zero + 0x1800001, 3),
                           static_cast<int>(__byte_perm(0x33221100, 0x77665544, zero + 0x0527)),
                           static_cast<int>(__funnelshift_l(0x80000000, 1, zero + 4)),
                           static_cast<int>(__sad(zero - 3, 4, 10)),
                           static_cast<int>(min(zero - 1, 2U)),
                           max(zero - 1, 2),
                           abs(zero - 4)};
    for (int i = 0; i < 20; ++i) {
        out[i] = results[i];
    }
}

__global__ void float_intrinsics(int* out) {
    const auto zero = static_cast<float>(out[100]);
    const float not_a_number = zero * CUDART_INF_F;
    float sine = 0;
    float cosine = 0;
    __sincosf(zero + 1, &sine, &cosine);
    const int results[] = {__float2int_rn(zero + 2.5F),
                           __float2int_rn(zero + 3.5F),
                           __float2int_rd(zero - 0.5F),
                           __float2int_ru(zero + 0.1F),
                           __float2int_rz(zero + 1e20F),
                           __float2int_rz(not_a_number),
                           static_cast<int>(__float2uint_rn(zero - 3)),
                           __float_as_int(zero + 1),
                           static_cast<int>(min(not_a_number, 4.0F)),
                           __float2int_rn(__saturatef(zero + 7)),
                           __float2int_rn(1000 * rsqrtf(zero + 2)),
                           __float2int_rn(1000 * __expf(zero + 1)),
                           __float2int_rn(1000 * sine),
                           __float2int_rn(1000 * cospif(zero + 0.25F)),
                           __float2int_rn(1000 * normcdff(zero + 1)),
                           __float2int_rn(__fdividef(zero + 90, 3))};
    for (int i = 0; i < 16; ++i) {
        out[i] = results[i];
    }
}

template <class T>
void show_layout(const char* name) {
    std::printf(" %s %zu/%zu", name, sizeof(T), alignof(T));
}

__global__ void print_formats() {
    printf("%d %5u %lld %x %c %s %.2f %e %%\n", -1, 2U, 1LL << 40, 255, 'z', "text", 1.5F, 1e-3);
}

int main() {
    show_kernel("3-D grid of 3-D blocks", geometry, dim3(2, 1, 3), dim3(3, 2, 2), 7);
    show_kernel("static and dynamic shared", reverse<short, 4>, 2, 4, 8, 4 * sizeof(int));
    show_kernel("dynamic arrays alias", dynamic_arrays_alias, 1, 1, 1, sizeof(int));
    show_kernel("atomics", atomics, 3, 33, 16);

    show_kernel("variables", variables, 1, 1, 2);
    const int replacement = 9;
    CUDA_CHECK(cudaMemcpyToSymbol(coefficients, &replacement, sizeof replacement, sizeof(int)));
    show_kernel("variables again", variables, 1, 1, 2);
    int count = 0;
    CUDA_CHECK(cudaMemcpyFromSymbol(&count, counter, sizeof count));
    std::printf("counter: %d\n", count);

    show_kernel("integer intrinsics", integer_intrinsics, 1, 1, 20);
    show_kernel("float intrinsics", float_intrinsics, 1, 1, 16);

    std::printf("size/alignment:");
    show_layout<char3>("char3");
    show_layout<uchar4>("uchar4");
    show_layout<short4>("short4");
    show_layout<int2>("int2");
    show_layout<float3>("float3");
    show_layout<float4>("float4");
    show_layout<double2>("double2");
    show_layout<dim3>("dim3");
    std::printf("\n");

    print_formats<<<1, 1>>>();
    std::printf("the host prints before the kernel's text is delivered\n");
    CUDA_CHECK(cudaDeviceSynchronize());
}
