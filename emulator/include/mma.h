/// @file
/// The warp matrix functions, for 16 x 16 x 16 products of halves.
#pragma once

#include <cuda_fp16.h>

namespace cuda_emulator {

/// Sixteen bytes of a row, or of a column where the matrix is column-major. Lane n holds part n / 16 of
/// line n % 16, which is how the hardware's matrix load reads shared memory: bank conflicts count the same.
struct alignas(16) HalfRun {
    __half x[8];
};

/// What one lane contributes to a product.
struct LaneOperands {
    HalfRun a, b;
};

/// Element `index` of a lane's accumulator is at this row of the product, as on compute capability 8 and
/// later.
constexpr unsigned accumulator_row(unsigned lane, unsigned index) {
    return lane / 4 + index / 2 % 2 * 8;
}

/// The column that goes with `accumulator_row`.
constexpr unsigned accumulator_column(unsigned lane, unsigned index) {
    return lane % 4 * 2 + index % 2 + index / 4 * 8;
}

/// Adds a lane's eight elements of the product to `sums`. Like a tensor core, it truncates the results.
void multiply_fragments(const LaneOperands* lanes, bool a_row_major, bool b_row_major, unsigned lane,
                        float* sums);

}  // namespace cuda_emulator

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;

/// Marks an operand whose rows are contiguous.
struct row_major {
    static constexpr bool by_rows = true;
};

/// Marks an operand whose columns are contiguous.
struct col_major {
    static constexpr bool by_rows = false;
};

/// How an accumulator lies in memory.
enum layout_t { mem_row_major, mem_col_major };

/// One lane's share of a matrix.
template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
    static_assert(sizeof(T) == 0, "Warp matrices other than 16 x 16 x 16 halves need a GPU.");
};

/// A share of an operand. It has sixteen elements as on a GPU, where the last eight repeat the first.
template <class Layout>
struct operand_fragment {
    using element_type = __half;
    static constexpr int num_elements = 16;
    alignas(16) __half x[num_elements];
};

template <class Layout>
struct fragment<matrix_a, 16, 16, 16, __half, Layout> : operand_fragment<Layout> {};

template <class Layout>
struct fragment<matrix_b, 16, 16, 16, __half, Layout> : operand_fragment<Layout> {};

/// A share of a sum, of floats or of halves.
template <class T>
struct fragment<accumulator, 16, 16, 16, T, void> {
    using element_type = T;
    static constexpr int num_elements = 8;
    T x[num_elements];
};

template <class T>
using sum_fragment = fragment<accumulator, 16, 16, 16, T, void>;

/// Sets every element.
template <class Fragment>
void fill_fragment(Fragment& target, const typename Fragment::element_type& value) {
    for (auto& element : target.x) {
        element = value;
    }
}

/// Loads an operand whose rows, or columns, are `stride` elements apart.
template <class Layout>
void load_matrix_sync(operand_fragment<Layout>& target, const __half* source, unsigned stride) {
    using cuda_emulator::HalfRun;
    __syncwarp();
    const unsigned lane = cuda_emulator::lane_id();
    const HalfRun run = *reinterpret_cast<const HalfRun*>(source + lane % 16 * stride + lane / 16 * 8);
    reinterpret_cast<HalfRun*>(target.x)[0] = run;
    reinterpret_cast<HalfRun*>(target.x)[1] = run;
}

/// Where element `index` of this lane's share of a sum lies in memory.
inline size_t sum_offset(unsigned index, unsigned stride, layout_t layout) {
    const size_t row = cuda_emulator::accumulator_row(cuda_emulator::lane_id(), index);
    const size_t column = cuda_emulator::accumulator_column(cuda_emulator::lane_id(), index);
    return layout == mem_row_major ? row * stride + column : column * stride + row;
}

/// Neighbours in a row, which the hardware moves together.
template <class T>
struct alignas(2 * sizeof(T)) SumPair {
    T first, second;
};

/// Loads a sum.
template <class T>
void load_matrix_sync(sum_fragment<T>& target, const T* source, unsigned stride, layout_t layout) {
    __syncwarp();
    for (unsigned i = 0; i < 8; ++i) {
        target.x[i] = source[sum_offset(i, stride, layout)];
    }
}

/// Stores a sum.
template <class T>
void store_matrix_sync(T* target, const sum_fragment<T>& source, unsigned stride, layout_t layout) {
    __syncwarp();
    for (unsigned i = 0; i < 8; i += 2) {
        if (layout == mem_row_major) {
            const SumPair<T> pair{source.x[i], source.x[i + 1]};
            *reinterpret_cast<SumPair<T>*>(target + sum_offset(i, stride, layout)) = pair;
        } else {
            target[sum_offset(i, stride, layout)] = source.x[i];
            target[sum_offset(i + 1, stride, layout)] = source.x[i + 1];
        }
    }
    __syncwarp();
}

/// Computes d = a b + c.
template <class D, class LayoutA, class LayoutB, class C>
void mma_sync(sum_fragment<D>& d, const fragment<matrix_a, 16, 16, 16, __half, LayoutA>& a,
              const fragment<matrix_b, 16, 16, 16, __half, LayoutB>& b, const sum_fragment<C>& c) {
    using cuda_emulator::HalfRun;
    const cuda_emulator::LaneOperands mine{*reinterpret_cast<const HalfRun*>(a.x),
                                           *reinterpret_cast<const HalfRun*>(b.x)};
    cuda_emulator::LaneOperands lanes[32];
    cuda_emulator::warp_gather(0xffffffff, &mine, sizeof mine, lanes);

    float sums[8];
    for (int i = 0; i < 8; ++i) {
        sums[i] = c.x[i];
    }
    cuda_emulator::multiply_fragments(lanes, LayoutA::by_rows, LayoutB::by_rows, cuda_emulator::lane_id(),
                                      sums);
    for (int i = 0; i < 8; ++i) {
        d.x[i] = sums[i];
    }
}

}  // namespace nvcuda::wmma
