// maxima[station] = the highest reading in that station's row. Both arrays are on the device.

#include <cuda_runtime.h>

#include <cfloat>
#include <cmath>
#include <cstddef>

#include "common/cuda_check.hpp"

constexpr unsigned warp_size = 32;
constexpr unsigned warps_per_block = 4;

__global__ void find_maxima(const float* readings, unsigned stations, unsigned days, float* maxima) {
    const unsigned lane = threadIdx.x % warp_size;
    const unsigned station = blockIdx.x * warps_per_block + threadIdx.x / warp_size;
    if (station >= stations) {
        return;  // A whole warp leaves together, so no shuffle misses a lane.
    }
    const float* row = readings + std::size_t{station} * days;

    float highest = -FLT_MAX;
    for (unsigned day = lane; day < days; day += warp_size) {
        highest = fmaxf(highest, row[day]);
    }
    for (int distance = warp_size / 2; distance > 0; distance /= 2) {
        highest = fmaxf(highest, __shfl_xor_sync(0xffffffff, highest, distance));
    }
    if (lane == 0) {
        maxima[station] = highest;
    }
}

void row_maxima(const float* readings, unsigned stations, unsigned days, float* maxima) {
    const unsigned blocks = (stations + warps_per_block - 1) / warps_per_block;
    find_maxima<<<blocks, warps_per_block * warp_size>>>(readings, stations, days, maxima);
    CUDA_CHECK(cudaGetLastError());
}
