// What the translator turns a kernel and a launch into. As under nvcc, a kernel becomes a host function that
// queues the work, so overloads, templates and conversions of arguments are the C++ compiler's business:
//
//     __global__ void k(int* p) { BODY }     void k(int* p) { launch(source, [q = argument(p)] { p = q; BODY
//     }); } k<<<grid, block>>>(data);              (Configuration(grid, block), k(data));
#pragma once

#include <string.h>
#include <type_traits>

#include <cuda_emulator/builtins.hpp>
#include <cuda_emulator/runtime_types.hpp>

namespace cuda_emulator {

/// What stands between <<< and >>>. It applies to the next kernel that this thread calls while it lives.
struct Configuration {
    Configuration(dim3 grid_size, dim3 block_size, size_t dynamic_shared_bytes = 0,
                  cudaStream_t queue = nullptr);
    ~Configuration();
    Configuration(const Configuration&) = delete;
    Configuration& operator=(const Configuration&) = delete;

    dim3 grid;
    dim3 block;
    size_t shared_bytes;
    cudaStream_t stream;
    unsigned site;         ///< Where the launch is written, for the checker.
    Configuration* outer;  ///< The launch among whose arguments this one is, if any.
};

/// What the translator knows of a kernel.
struct KernelSource {
    const char* name;
    const char* file;
    int line;
    int most_threads;  ///< From __launch_bounds__.
};

/// One instantiation of a kernel.
struct Kernel {
    void (*run_threads)(const void* body);
    size_t body_bytes;
    size_t most_dynamic_shared;  ///< 0 until cudaFuncSetAttribute raises it.
    KernelSource source;
};

/// What the loop over threads reads of the scheduler.
struct ThreadLoop {
    unsigned row_end;  ///< blockDim.x while threads run as plain calls; 0 once one of them has had to wait.
    unsigned launch;   ///< Changes when this fiber is wanted for another kernel.
};
extern CUDA_EMULATOR_THREAD_LOCAL ThreadLoop thread_loop;

/// Ends the current thread. Returns when there is another for this fiber to run, with the indices set.
void next_thread();
/// As next_thread, without reading `thread_loop` under the checker's eyes. False if the kernel has changed.
bool next_thread_of_launch();

void queue_kernel(Kernel& kernel, const KernelSource& source, const void* body);

/// Vets a pointer that a kernel is given, and returns what the kernel should see.
void* pointer_argument(const volatile void* pointer, size_t alignment, const char* name);

template <class Body>
void loop_over_threads(const Body& body) {
#ifdef CUDA_EMULATOR_CHECKING
    do {
        body();
    } while (next_thread_of_launch());
#else
    const unsigned launch = thread_loop.launch;
    do {
        for (unsigned x = threadIdx.x;; threadIdx.x = x) {
            body();
            if (++x >= thread_loop.row_end) {
                break;
            }
        }
        next_thread();
    } while (thread_loop.launch == launch);
#endif
}

template <class Body>
void run_threads(const void* body) {
    // A local copy lets the arguments stay in registers.
    using Held = std::conditional_t<std::is_trivially_copy_constructible_v<Body>, const Body, const Body&>;
    Held held = *static_cast<const Body*>(body);
    loop_over_threads(held);
}

/// Queues the kernel whose arguments and code are `body`, under the current Configuration.
template <class Body>
void launch(const KernelSource& source, const Body& body) {
    static_assert(sizeof(Body) <= 32764, "a kernel's arguments take at most 32764 bytes");
    static Kernel kernel{run_threads<Body>, sizeof(Body), 0, {}};
    queue_kernel(kernel, source, &body);
}

/// The first argument of __launch_bounds__.
constexpr int launch_bounds(long long most_threads, long long /*blocks*/ = 0, long long /*cluster*/ = 0) {
    return static_cast<int>(most_threads);
}

/// An argument whose class has a copy constructor or a destructor. A GPU gets its bytes and runs neither.
template <class T>
struct Bytes {
    alignas(T) mutable unsigned char bytes[sizeof(T)];

    operator T&() const { return *reinterpret_cast<T*>(bytes); }
};

/// How a kernel's body declares a parameter of type T.
template <class T>
using Parameter = std::conditional_t<std::is_trivially_copy_constructible_v<T>, T, T&>;

template <class T>
auto argument(const T& value, const char* /*name*/) {
    if constexpr (std::is_trivially_copy_constructible_v<T>) {
        return value;
    } else {
        Bytes<T> copy;
        memcpy(copy.bytes, static_cast<const void*>(__builtin_addressof(value)), sizeof(T));
        return copy;
    }
}

template <class T, class = void>
inline constexpr size_t alignment_if_known = 1;
template <class T>
inline constexpr size_t alignment_if_known<
    T, std::enable_if_t<std::is_object_v<T>,
                        decltype(void(sizeof(std::conditional_t<std::is_void_v<T>, char, T>)))>> = alignof(T);

template <class T>
T* argument(T* pointer, [[maybe_unused]] const char* name) {
    if constexpr (std::is_function_v<T>) {
        return pointer;
    } else {
        return static_cast<T*>(pointer_argument(pointer, alignment_if_known<T>, name));
    }
}

}  // namespace cuda_emulator
