// What the translator puts in place of, or beside, CUDA's variables, loops and C library calls.
#pragma once

#include <stddef.h>

#include <cuda_emulator/keywords.hpp>
#include <cuda_emulator/runtime_types.hpp>

namespace cuda_emulator {

/// Where memory lives, and so who may touch it.
enum class Space : unsigned char { device, managed, pinned, constant, shared };

/// Follows the definition of a __device__, __constant__ or __managed__ variable.
bool define_variable(const volatile void* address, size_t bytes, const char* name, Space space);

/// Chooses between the two bodies of a __host__ __device__ function that tests __CUDA_ARCH__.
bool in_kernel();

/// The running block's dynamic shared memory.
void* dynamic_shared();

/// Counts down to the next time that a looping thread is suspected of waiting for another.
extern CUDA_EMULATOR_THREAD_LOCAL int patience;
void lose_patience();

/// Opens the condition of a loop that may be waiting for another thread, which must then get its turn.
#ifdef CUDA_EMULATOR_CHECKING
inline void may_be_waiting() {}  // It only marks its loop, for the driver.
#else
inline void may_be_waiting() {
    if (--patience < 0) {
        lose_patience();
    }
}
#endif

/// Lets the rest of the warp catch up. Old code exchanges values through volatile memory with no __syncwarp,
/// and gets away with it on a GPU for as long as a warp's lanes happen to move together.
void keep_in_step(int line);
template <class T>
T in_step(int line, T value) {
    keep_in_step(line);
    return value;
}

/// printf in device code: the text appears when the host next waits for the device.
#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((format(printf, 1, 2)))
#endif
int device_printf(const char* format, ...);

// A failed assert in device code, in the forms of glibc and musl, macOS, MinGW, and MSVC.
[[noreturn]] void device_assert(const char* condition, const char* file, unsigned line, const char* function);
[[noreturn]] void device_assert(const char* condition, const char* file, unsigned line);
[[noreturn]] void device_assert(const wchar_t* condition, const wchar_t* file, unsigned line);
[[noreturn]] void device_assert_darwin(const char* function, const char* file, int line,
                                       const char* condition);

// The rest is used only by checked builds.

/// How far outside a shared variable an access is still recognised as having missed that variable.
constexpr size_t shared_margin = 32768;
constexpr size_t most_dynamic_shared = 166912;

/// A shared variable between margins. It is initialised at compile time, so no guard is read on the way to
/// it.
template <class T>
struct Padded {
    constexpr Padded() : before{}, nothing{}, after{} {}

    alignas(128) char before[shared_margin];
    union {
        char nothing;
        T value;
    };
    char after[shared_margin];
};

extern Padded<char[most_dynamic_shared]> checked_dynamic_shared;

/// Follows a declaration of shared memory, or of a static variable in device code. Dynamic memory has 0
/// bytes.
bool declare_variable(const volatile void* address, size_t bytes, const char* name, Space space);

void use_shuffle();

/// Surrounds a shuffle whose result goes straight into arithmetic, so that it had better be defined.
template <class T>
T relied_on(T shuffled) {
    use_shuffle();
    return shuffled;
}

void discard_status(int status);

/// Surrounds a call whose result the program never looks at.
template <class Status>
Status discarded(Status status) {
    if constexpr (__is_enum(Status)) {
        discard_status(status);
    }
    return status;
}

}  // namespace cuda_emulator
