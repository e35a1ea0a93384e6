/// @file
/// The commonly used of CUDA's named numbers.
#pragma once

#include <device_intrinsics.h>

#define CUDART_INF_F __uint_as_float(0x7f800000U)
#define CUDART_NAN_F __uint_as_float(0x7fffffffU)
#define CUDART_MAX_NORMAL_F __uint_as_float(0x7f7fffffU)
#define CUDART_PI_F 3.14159265358979323846F
#define CUDART_PIO2_F (CUDART_PI_F / 2)
#define CUDART_PIO4_F (CUDART_PI_F / 4)
#define CUDART_SQRT_TWO_F 1.41421356237309504880F
#define CUDART_SQRT_HALF_F (CUDART_SQRT_TWO_F / 2)
#define CUDART_LN2_F 0.69314718055994530942F
#define CUDART_L2E_F 1.44269504088896340736F

#define CUDART_INF __longlong_as_double(0x7ff0000000000000LL)
#define CUDART_NAN __longlong_as_double(0x7ff8000000000000LL)
#define CUDART_PI 3.14159265358979323846
#define CUDART_SQRT_TWO 1.41421356237309504880
#define CUDART_LN2 0.69314718055994530942
