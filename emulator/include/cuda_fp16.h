/// @file
/// Half precision: `__half`, `__half2`, their conversions and their arithmetic.
#pragma once

#include <cuda_runtime.h>

// NOLINTBEGIN(bugprone-macro-parentheses)

namespace cuda_emulator {

/// Which way a value goes that a half cannot hold.
enum class Rounding : unsigned char { nearest, to_zero, up, down };

/// The bits of the half that `value` rounds to.
unsigned short half_bits(double value, Rounding rounding = Rounding::nearest);

/// The value of the half with these bits.
float half_value(unsigned short bits);

}  // namespace cuda_emulator

/// A 16-bit IEEE 754 number.
struct __half {
    unsigned short bits;

    __half() = default;
    __half(double value) : bits(cuda_emulator::half_bits(value)) {}
    operator float() const { return cuda_emulator::half_value(bits); }
};

/// Two halves that are loaded and stored together.
struct alignas(4) __half2 {
    __half x, y;

    __half2() = default;
    __half2(const __half& low, const __half& high) : x(low), y(high) {}
};

using half = __half;
using half2 = __half2;

inline unsigned short __half_as_ushort(const __half& h) {
    return h.bits;
}
inline short __half_as_short(const __half& h) {
    return static_cast<short>(h.bits);
}
inline __half __ushort_as_half(unsigned short bits) {
    return __builtin_bit_cast(__half, bits);
}
inline __half __short_as_half(short bits) {
    return __builtin_bit_cast(__half, bits);
}

inline float __half2float(const __half& h) {
    return h;
}
inline int __half2int_rn(const __half& h) {
    return __float2int_rn(h);
}
inline int __half2int_rz(const __half& h) {
    return __float2int_rz(h);
}
inline __half __float2half(float x) {
    return x;
}
inline __half __float2half_rn(float x) {
    return x;
}
inline __half __double2half(double x) {
    return x;
}
inline __half __int2half_rn(int x) {
    return x;
}
inline __half __float2half_rz(float x) {
    return __ushort_as_half(half_bits(x, cuda_emulator::Rounding::to_zero));
}
inline __half __float2half_ru(float x) {
    return __ushort_as_half(half_bits(x, cuda_emulator::Rounding::up));
}
inline __half __float2half_rd(float x) {
    return __ushort_as_half(half_bits(x, cuda_emulator::Rounding::down));
}

inline __half2 make_half2(__half x, __half y) {
    return {x, y};
}
inline __half2 __halves2half2(__half x, __half y) {
    return {x, y};
}
inline __half2 __half2half2(__half h) {
    return {h, h};
}
inline __half2 __floats2half2_rn(float x, float y) {
    return {x, y};
}
inline __half2 __float2half2_rn(float x) {
    return {x, x};
}
inline __half2 __float22half2_rn(float2 pair) {
    return {pair.x, pair.y};
}
inline float2 __half22float2(__half2 pair) {
    return {pair.x, pair.y};
}
inline __half __low2half(__half2 pair) {
    return pair.x;
}
inline __half __high2half(__half2 pair) {
    return pair.y;
}
inline float __low2float(__half2 pair) {
    return pair.x;
}
inline float __high2float(__half2 pair) {
    return pair.y;
}

// A float holds so many more bits than a half that rounding twice gives the correctly rounded result.
#define CUDA_EMULATOR_HALF_ARITHMETIC(op, name)                    \
    inline __half operator op(const __half& a, const __half& b) {  \
        return float{a} op float{b};                               \
    }                                                              \
    inline __half2 operator op(__half2 a, __half2 b) {             \
        return {a.x op b.x, a.y op b.y};                           \
    }                                                              \
    inline __half& operator op## = (__half & a, const __half& b) { \
        return a = a op b;                                         \
    }                                                              \
    inline __half2& operator op## = (__half2 & a, __half2 b) {     \
        return a = a op b;                                         \
    }                                                              \
    inline __half __h##name(const __half& a, const __half& b) {    \
        return a op b;                                             \
    }                                                              \
    inline __half2 __h##name##2(__half2 a, __half2 b) {            \
        return a op b;                                             \
    }
CUDA_EMULATOR_HALF_ARITHMETIC(+, add)
CUDA_EMULATOR_HALF_ARITHMETIC(-, sub)
CUDA_EMULATOR_HALF_ARITHMETIC(*, mul)
CUDA_EMULATOR_HALF_ARITHMETIC(/, div)
#undef CUDA_EMULATOR_HALF_ARITHMETIC

#define CUDA_EMULATOR_HALF_COMPARISON(op, name)                 \
    inline bool operator op(const __half& a, const __half& b) { \
        return float{a} op float{b};                            \
    }                                                           \
    inline bool __h##name(const __half& a, const __half& b) {   \
        return a op b;                                          \
    }
CUDA_EMULATOR_HALF_COMPARISON(==, eq)
CUDA_EMULATOR_HALF_COMPARISON(!=, ne)
CUDA_EMULATOR_HALF_COMPARISON(<, lt)
CUDA_EMULATOR_HALF_COMPARISON(<=, le)
CUDA_EMULATOR_HALF_COMPARISON(>, gt)
CUDA_EMULATOR_HALF_COMPARISON(>=, ge)
#undef CUDA_EMULATOR_HALF_COMPARISON

inline __half operator-(const __half& h) {
    return -float{h};
}
inline __half __hneg(const __half& h) {
    return -h;
}
inline __half __habs(const __half& h) {
    return fabsf(h);
}
inline __half __hmin(const __half& a, const __half& b) {
    return fminf(a, b);
}
inline __half __hmax(const __half& a, const __half& b) {
    return fmaxf(a, b);
}
inline __half __hfma(const __half& a, const __half& b, const __half& c) {
    return double{a} * double{b} + double{c};
}
inline __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
    return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
inline __half2 __h2div(__half2 a, __half2 b) {
    return a / b;
}

#define CUDA_EMULATOR_HALF_MATH(name, expression) \
    inline __half h##name(const __half& h) {      \
        const float x = h;                        \
        return expression;                        \
    }
CUDA_EMULATOR_HALF_MATH(sqrt, sqrtf(x))
CUDA_EMULATOR_HALF_MATH(rsqrt, rsqrtf(x))
CUDA_EMULATOR_HALF_MATH(rcp, 1 / x)
CUDA_EMULATOR_HALF_MATH(exp, expf(x))
CUDA_EMULATOR_HALF_MATH(exp2, exp2f(x))
CUDA_EMULATOR_HALF_MATH(exp10, exp10f(x))
CUDA_EMULATOR_HALF_MATH(log, logf(x))
CUDA_EMULATOR_HALF_MATH(log2, log2f(x))
CUDA_EMULATOR_HALF_MATH(log10, log10f(x))
CUDA_EMULATOR_HALF_MATH(sin, sinf(x))
CUDA_EMULATOR_HALF_MATH(cos, cosf(x))
CUDA_EMULATOR_HALF_MATH(tanh, tanhf(x))
CUDA_EMULATOR_HALF_MATH(ceil, ceilf(x))
CUDA_EMULATOR_HALF_MATH(floor, floorf(x))
CUDA_EMULATOR_HALF_MATH(rint, rintf(x))
CUDA_EMULATOR_HALF_MATH(trunc, truncf(x))
#undef CUDA_EMULATOR_HALF_MATH

inline bool __hisnan(const __half& h) {
    return (h.bits & 0x7fff) > 0x7c00;
}
inline int __hisinf(const __half& h) {
    return h.bits == 0xfc00 ? -1 : static_cast<int>(h.bits == 0x7c00);
}

inline __half atomicAdd(__half* address, __half value) {
    return cuda_emulator::atomic_update(address, [value](__half old) { return old + value; });
}
inline __half2 atomicAdd(__half2* address, __half2 value) {
    return cuda_emulator::atomic_update(address, [value](__half2 old) { return old + value; });
}

// NOLINTEND(bugprone-macro-parentheses)
