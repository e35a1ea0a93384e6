/// @file
/// The maths functions that nvcc declares in every source file, beyond those of the C library.
/// The fast intrinsics, such as `__expf`, are computed at full accuracy, so a GPU's last bits differ.
#pragma once

// NOLINTBEGIN: the names, and the C headers that put the float overloads in the global namespace, are CUDA's.
#include <math.h>
#include <stdlib.h>

#include <device_intrinsics.h>

// As in C's arithmetic, a signed argument beside an unsigned one is converted to unsigned.
#define CUDA_EMULATOR_MIN_MAX(Result, A, B) \
    inline Result min(A a, B b) {           \
        const Result x = a, y = b;          \
        return x < y ? x : y;               \
    }                                       \
    inline Result max(A a, B b) {           \
        const Result x = a, y = b;          \
        return x > y ? x : y;               \
    }
#define CUDA_EMULATOR_INTEGER_MIN_MAX(T)                      \
    CUDA_EMULATOR_MIN_MAX(T, T, T)                            \
    CUDA_EMULATOR_MIN_MAX(unsigned T, unsigned T, unsigned T) \
    CUDA_EMULATOR_MIN_MAX(unsigned T, T, unsigned T)          \
    CUDA_EMULATOR_MIN_MAX(unsigned T, unsigned T, T)
CUDA_EMULATOR_INTEGER_MIN_MAX(int)
CUDA_EMULATOR_INTEGER_MIN_MAX(long)
CUDA_EMULATOR_INTEGER_MIN_MAX(long long)
#undef CUDA_EMULATOR_INTEGER_MIN_MAX
#undef CUDA_EMULATOR_MIN_MAX

inline float min(float a, float b) {
    return fminf(a, b);
}
inline float max(float a, float b) {
    return fmaxf(a, b);
}
inline double min(double a, double b) {
    return fmin(a, b);
}
inline double max(double a, double b) {
    return fmax(a, b);
}
inline double min(float a, double b) {
    return fmin(double(a), b);
}
inline double max(float a, double b) {
    return fmax(double(a), b);
}
inline double min(double a, float b) {
    return fmin(a, double(b));
}
inline double max(double a, float b) {
    return fmax(a, double(b));
}
inline unsigned umin(unsigned a, unsigned b) {
    return min(a, b);
}
inline unsigned umax(unsigned a, unsigned b) {
    return max(a, b);
}
inline long long llmin(long long a, long long b) {
    return min(a, b);
}
inline long long llmax(long long a, long long b) {
    return max(a, b);
}
inline unsigned long long ullmin(unsigned long long a, unsigned long long b) {
    return min(a, b);
}
inline unsigned long long ullmax(unsigned long long a, unsigned long long b) {
    return max(a, b);
}

namespace cuda_emulator {
/// The x for which erfc(x) is `y`.
double inverse_erfc(double y);
/// The x for which erf(x) is `y`.
double inverse_erf(double y);
}  // namespace cuda_emulator

// Some C libraries have these functions and some do not. A template gives way to the library's own
// declaration, where a second plain function would collide with it.
#define CUDA_EMULATOR_MATH(name, expression) \
    template <class = void>                  \
    double name(double x) {                  \
        return expression;                   \
    }                                        \
    template <class = void>                  \
    float name##f(float x) {                 \
        return float(name(double(x)));       \
    }
CUDA_EMULATOR_MATH(rsqrt, 1 / sqrt(x))
CUDA_EMULATOR_MATH(rcbrt, 1 / cbrt(x))
CUDA_EMULATOR_MATH(exp10, pow(10.0, x))
CUDA_EMULATOR_MATH(sinpi, x == floor(x) ? 0 * x : sin(3.14159265358979323846 * remainder(x, 2.0)))
CUDA_EMULATOR_MATH(cospi, sinpi(0.5 - fabs(remainder(x, 2.0))))
CUDA_EMULATOR_MATH(normcdf, erfc(-x / sqrt(2.0)) / 2)
CUDA_EMULATOR_MATH(erfinv, cuda_emulator::inverse_erf(x))
CUDA_EMULATOR_MATH(erfcinv, cuda_emulator::inverse_erfc(x))
CUDA_EMULATOR_MATH(normcdfinv, -sqrt(2.0) * erfcinv(2 * x))
#undef CUDA_EMULATOR_MATH

template <class = void>
void sincos(double x, double* sine, double* cosine) {
    *sine = sin(x);
    *cosine = cos(x);
}
template <class = void>
void sincos(float x, float* sine, float* cosine) {
    *sine = sinf(x);
    *cosine = cosf(x);
}
template <class = void>
void sincosf(float x, float* sine, float* cosine) {
    sincos(x, sine, cosine);
}
template <class = void>
void sincospif(float x, float* sine, float* cosine) {
    *sine = sinpif(x);
    *cosine = cospif(x);
}
template <class = void>
void sincospi(double x, double* sine, double* cosine) {
    *sine = sinpi(x);
    *cosine = cospi(x);
}
inline double norm4d(double x, double y, double z, double w) {
    return sqrt(x * x + y * y + z * z + w * w);
}
inline float norm4df(float x, float y, float z, float w) {
    return float(norm4d(x, y, z, w));
}
inline double norm3d(double x, double y, double z) {
    return sqrt(x * x + y * y + z * z);
}
inline float norm3df(float x, float y, float z) {
    return float(norm3d(x, y, z));
}
inline double rnorm3d(double x, double y, double z) {
    return 1 / norm3d(x, y, z);
}
inline double rhypot(double x, double y) {
    return 1 / hypot(x, y);
}
inline float rnorm3df(float x, float y, float z) {
    return float(1 / norm3d(x, y, z));
}
inline float rhypotf(float x, float y) {
    return 1 / hypotf(x, y);
}
inline float fdividef(float x, float y) {
    return x / y;
}

// Macros, because the GNU C library declares these names for its own use and does not export them.
#define __cosf cosf
#define __exp10f exp10f
#define __expf expf
#define __log10f log10f
#define __log2f log2f
#define __logf logf
#define __powf powf
#define __sincosf sincosf
#define __sinf sinf
#define __tanf tanf
#define __tanhf tanhf

inline float __fdividef(float x, float y) {
    return x / y;
}
inline float __saturatef(float x) {
    return fminf(fmaxf(x, 0.0f), 1.0f);
}
inline float __fadd_rn(float x, float y) {
    return x + y;
}
inline float __fsub_rn(float x, float y) {
    return x - y;
}
inline float __fmul_rn(float x, float y) {
    return x * y;
}
inline float __fdiv_rn(float x, float y) {
    return x / y;
}
inline float __fmaf_rn(float x, float y, float z) {
    return fmaf(x, y, z);
}
inline float __frcp_rn(float x) {
    return 1 / x;
}
inline float __fsqrt_rn(float x) {
    return sqrtf(x);
}
inline float __frsqrt_rn(float x) {
    return float(1 / sqrt(double(x)));
}
inline double __dadd_rn(double x, double y) {
    return x + y;
}
inline double __dsub_rn(double x, double y) {
    return x - y;
}
inline double __dmul_rn(double x, double y) {
    return x * y;
}
inline double __ddiv_rn(double x, double y) {
    return x / y;
}
inline double __fma_rn(double x, double y, double z) {
    return fma(x, y, z);
}
inline double __drcp_rn(double x) {
    return 1 / x;
}
inline double __dsqrt_rn(double x) {
    return sqrt(x);
}

namespace cuda_emulator {
/// A GPU's conversions saturate and turn NaN into 0, where C++ leaves both undefined.
template <class T>
T saturate(double whole, T lowest, T highest) {
    return whole != whole             ? 0
           : whole <= double(lowest)  ? lowest
           : whole >= double(highest) ? highest
                                      : T(whole);
}
}  // namespace cuda_emulator

#define CUDA_EMULATOR_TO_INTEGER(name, From, To, lowest, highest)      \
    inline To name##_rn(From x) {                                      \
        return cuda_emulator::saturate<To>(rint(x), lowest, highest);  \
    }                                                                  \
    inline To name##_rz(From x) {                                      \
        return cuda_emulator::saturate<To>(trunc(x), lowest, highest); \
    }                                                                  \
    inline To name##_ru(From x) {                                      \
        return cuda_emulator::saturate<To>(ceil(x), lowest, highest);  \
    }                                                                  \
    inline To name##_rd(From x) {                                      \
        return cuda_emulator::saturate<To>(floor(x), lowest, highest); \
    }
CUDA_EMULATOR_TO_INTEGER(__float2int, float, int, -0x7fffffff - 1, 0x7fffffff)
CUDA_EMULATOR_TO_INTEGER(__float2uint, float, unsigned, 0, ~0U)
CUDA_EMULATOR_TO_INTEGER(__float2ll, float, long long, -0x7fffffffffffffff - 1, 0x7fffffffffffffff)
CUDA_EMULATOR_TO_INTEGER(__double2int, double, int, -0x7fffffff - 1, 0x7fffffff)
CUDA_EMULATOR_TO_INTEGER(__double2ll, double, long long, -0x7fffffffffffffff - 1, 0x7fffffffffffffff)
CUDA_EMULATOR_TO_INTEGER(__float2ull, float, unsigned long long, 0, ~0ULL)
CUDA_EMULATOR_TO_INTEGER(__double2uint, double, unsigned, 0, ~0U)
CUDA_EMULATOR_TO_INTEGER(__double2ull, double, unsigned long long, 0, ~0ULL)
#undef CUDA_EMULATOR_TO_INTEGER

inline float __int2float_rn(int x) {
    return float(x);
}
inline float __uint2float_rn(unsigned x) {
    return float(x);
}
inline float __ll2float_rn(long long x) {
    return float(x);
}
inline float __ull2float_rn(unsigned long long x) {
    return float(x);
}
inline float __double2float_rn(double x) {
    return float(x);
}
inline double __int2double_rn(int x) {
    return x;
}
inline double __uint2double_rn(unsigned x) {
    return x;
}
inline double __ll2double_rn(long long x) {
    return double(x);
}
inline double __ull2double_rn(unsigned long long x) {
    return double(x);
}
// NOLINTEND
