/// @file
/// The CUDA runtime and the device built-ins, on the CPU. Like nvcc, the driver includes it in every file.
#pragma once

// nvcc's own header brings in more or fewer of these, by version and platform, and programs rely on that.
#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <new>

#include <cuda_emulator/keywords.hpp>

#include <vector_types.h>

#include <device_math.h>

#include <cuda_emulator/atomics.hpp>
#include <cuda_emulator/builtins.hpp>
#include <cuda_emulator/kernel_queries.hpp>
#include <cuda_emulator/launch.hpp>
#include <cuda_emulator/pitched_memory.hpp>
#include <cuda_emulator/runtime_api.hpp>
#include <cuda_emulator/shared_banks.hpp>
#include <cuda_emulator/translated.hpp>
#include <cuda_emulator/warp.hpp>

#define CUDART_VERSION 13000
#define CUDA_VERSION 13000
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define CUDART_CB
#define CUDARTAPI
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__
