/// @file
/// Cooperative groups: the grid, the block, and tiles of up to a warp.
#pragma once

#include <cuda_runtime.h>

namespace cooperative_groups {

/// A whole block, or an aligned run of lanes in one warp.
class thread_group {
public:
    thread_group() = default;
    explicit thread_group(unsigned lanes) : lanes_(lanes) {}

    unsigned num_threads() const { return lanes_ != 0 ? lanes_ : blockDim.x * blockDim.y * blockDim.z; }
    unsigned size() const { return num_threads(); }
    unsigned thread_rank() const {
        return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % num_threads();
    }
    void sync() const {
        if (lanes_ == 0) {
            __syncthreads();
        } else {
            __syncwarp(mask());
        }
    }

protected:
    unsigned first_lane() const { return cuda_emulator::lane_id() / lanes_ * lanes_; }
    unsigned mask() const { return 0xffffffffU >> (32 - lanes_) << first_lane(); }

private:
    unsigned lanes_ = 0;  ///< The size of a tile, or 0 for the block.
};

/// The threads of a block.
class thread_block : public thread_group {
public:
    static dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
    static dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
    static dim3 dim_threads() { return {blockDim.x, blockDim.y, blockDim.z}; }
    static dim3 group_dim() { return dim_threads(); }
};

/// `Size` neighbouring lanes.
template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_block_tile<Size> {
    using thread_block_tile<Size>::thread_block_tile;
};

template <unsigned Size>
class thread_block_tile<Size, void> : public thread_group {
    static_assert(Size <= 32, "A tile of more than 32 threads needs a GPU.");
    static_assert(Size != 0 && (Size & (Size - 1)) == 0, "A tile's size is a power of two.");

public:
    thread_block_tile(unsigned rank_in_parent, unsigned parent_size)
        : thread_group(Size), index_(rank_in_parent / Size), count_((parent_size + Size - 1) / Size) {}

    static constexpr unsigned num_threads() { return Size; }
    static constexpr unsigned size() { return Size; }
    unsigned meta_group_rank() const { return index_; }
    unsigned meta_group_size() const { return count_; }

    template <class T>
    T shfl(T value, int rank) const {
        return __shfl_sync(mask(), value, rank, Size);
    }
    template <class T>
    T shfl_up(T value, unsigned delta) const {
        return __shfl_up_sync(mask(), value, delta, Size);
    }
    template <class T>
    T shfl_down(T value, unsigned delta) const {
        return __shfl_down_sync(mask(), value, delta, Size);
    }
    template <class T>
    T shfl_xor(T value, int bits) const {
        return __shfl_xor_sync(mask(), value, bits, Size);
    }
    int any(int predicate) const { return __any_sync(mask(), predicate); }
    int all(int predicate) const { return __all_sync(mask(), predicate); }
    unsigned ballot(int predicate) const { return __ballot_sync(mask(), predicate) >> first_lane(); }

private:
    unsigned index_;
    unsigned count_;
};

/// The threads of a launch.
class grid_group {
public:
    static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long long block_rank() {
        return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static unsigned long long num_threads() { return num_blocks() * thread_block().size(); }
    static unsigned long long size() { return num_threads(); }
    static unsigned long long thread_rank() {
        return block_rank() * thread_block().size() + thread_block().thread_rank();
    }
    template <bool Possible = false>
    static void sync() {
        static_assert(Possible, "Synchronising a whole grid needs a GPU.");
    }
};

inline thread_block this_thread_block() {
    return {};
}
inline grid_group this_grid() {
    return {};
}

template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    return {parent.thread_rank(), parent.size()};
}

inline thread_group tiled_partition(const thread_group& /*parent*/, unsigned size) {
    return thread_group(size);
}

template <class Group>
void sync(const Group& group) {
    group.sync();
}

template <class T>
struct plus {
    T operator()(T a, T b) const { return a + b; }
};
template <class T>
struct less {
    T operator()(T a, T b) const { return b < a ? b : a; }
};
template <class T>
struct greater {
    T operator()(T a, T b) const { return a < b ? b : a; }
};
template <class T>
struct bit_and {
    T operator()(T a, T b) const { return a & b; }
};
template <class T>
struct bit_or {
    T operator()(T a, T b) const { return a | b; }
};
template <class T>
struct bit_xor {
    T operator()(T a, T b) const { return a ^ b; }
};

}  // namespace cooperative_groups
