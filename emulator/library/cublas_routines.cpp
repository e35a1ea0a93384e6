// cuBLAS's arithmetic. Sums are kept in the operands' own precision, so that errors are of a GPU's size.
#include <cmath>

#include "emulator/library/cublas_operation.hpp"

namespace cuda_emulator {
namespace {

bool is_operation(cublasOperation_t transpose) {
    return transpose == CUBLAS_OP_N || transpose == CUBLAS_OP_T || transpose == CUBLAS_OP_C;
}

bool holds(int stride, cublasOperation_t transpose, int rows, int columns) {
    return stride >= std::max(1, transpose == CUBLAS_OP_N ? rows : columns);
}

// With beta = 0 the output is not read, so that it need not be initialised.
template <class T>
Use output_use(const Scalar<T>& beta) {
    return beta.known_zero() ? Use::write : Use::update;
}

template <class T>
void multiply(int m, int n, int k, T alpha, Strided<const T> a, Strided<const T> b, T beta, Strided<T> c) {
    // Copying a few rows of A side by side gives the inner loop a fixed length, which compilers vectorise.
    constexpr int height = 16;
    std::vector<T> panel(std::size_t{height} * k);
    for (int top = 0; top < m; top += height) {
        const int rows = std::min(height, m - top);
        for (int p = 0; p < k; ++p) {
            for (int i = 0; i < rows; ++i) {
                panel[std::size_t{height} * p + i] = a(top + i, p);
            }
        }
        for (int j = 0; j < n; ++j) {
            T sums[height] = {};
            for (int p = 0; p < k; ++p) {
                const T factor = b(p, j);
                const T* column = &panel[std::size_t{height} * p];
                for (int i = 0; i < height; ++i) {
                    sums[i] += column[i] * factor;
                }
            }
            for (int i = 0; i < rows; ++i) {
                c(top + i, j) = alpha * sums[i] + (beta == 0 ? 0 : beta * c(top + i, j));
            }
        }
    }
}

template <class T>
cublasStatus_t gemm(CublasOperation call, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                    int k, const T* alpha_at, const T* a_at, int lda, const T* b_at, int ldb,
                    const T* beta_at, T* c_at, int ldc) {
    call.require(is_operation(transa), 1);
    call.require(is_operation(transb), 2);
    call.require(m >= 0, 3);
    call.require(n >= 0, 4);
    call.require(k >= 0, 5);
    call.require(holds(lda, transa, m, k), 8);
    call.require(holds(ldb, transb, k, n), 10);
    call.require(holds(ldc, CUBLAS_OP_N, m, n), 13);
    const auto alpha = call.scalar(alpha_at);
    const auto beta = call.scalar(beta_at);
    const int depth = alpha.known_zero() || m == 0 || n == 0 ? 0 : k;
    const auto a = call.matrix(Use::read, a_at, m, depth, lda, transa);
    const auto b = call.matrix(Use::read, b_at, depth, n, ldb, transb);
    const auto c = call.matrix(output_use(beta), c_at, m, n, ldc);
    return call.submit([=] { multiply(m, n, depth, alpha.get(), a, b, beta.get(), c); });
}

template <class T>
cublasStatus_t gemv(CublasOperation call, cublasOperation_t trans, int m, int n, const T* alpha_at,
                    const T* a_at, int lda, const T* x_at, int incx, const T* beta_at, T* y_at, int incy) {
    call.require(is_operation(trans), 1);
    call.require(m >= 0, 2);
    call.require(n >= 0, 3);
    call.require(holds(lda, CUBLAS_OP_N, m, n), 6);
    call.require(incx != 0, 8);
    call.require(incy != 0, 11);
    const auto alpha = call.scalar(alpha_at);
    const auto beta = call.scalar(beta_at);
    const int rows = trans == CUBLAS_OP_N ? m : n;
    const int columns = trans == CUBLAS_OP_N ? n : m;
    const auto a = call.matrix(Use::read, a_at, rows, columns, lda, trans);
    const auto x = call.vector(Use::read, x_at, columns, incx);
    const auto y = call.vector(output_use(beta), y_at, rows, incy);
    return call.submit([=] { multiply(rows, 1, columns, alpha.get(), a, x, beta.get(), y); });
}

template <class T>
cublasStatus_t geam(CublasOperation call, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                    const T* alpha_at, const T* a_at, int lda, const T* beta_at, const T* b_at, int ldb,
                    T* c_at, int ldc) {
    call.require(is_operation(transa), 1);
    call.require(is_operation(transb), 2);
    call.require(m >= 0, 3);
    call.require(n >= 0, 4);
    call.require(holds(lda, transa, m, n), 7);
    call.require(holds(ldb, transb, m, n), 10);
    call.require(holds(ldc, CUBLAS_OP_N, m, n), 12);
    const auto alpha = call.scalar(alpha_at);
    const auto beta = call.scalar(beta_at);
    const auto a = call.matrix(Use::read, a_at, alpha.known_zero() ? 0 : m, n, lda, transa);
    const auto b = call.matrix(Use::read, b_at, beta.known_zero() ? 0 : m, n, ldb, transb);
    const auto c = call.matrix(Use::write, c_at, m, n, ldc);
    return call.submit([=] {
        for (int j = 0; j < n; ++j) {
            for (int i = 0; i < m; ++i) {
                c(i, j) = (alpha.get() == 0 ? 0 : alpha.get() * a(i, j)) +
                          (beta.get() == 0 ? 0 : beta.get() * b(i, j));
            }
        }
    });
}

template <class T>
cublasStatus_t ger(CublasOperation call, int m, int n, const T* alpha_at, const T* x_at, int incx,
                   const T* y_at, int incy, T* a_at, int lda) {
    call.require(m >= 0, 1);
    call.require(n >= 0, 2);
    call.require(incx != 0, 5);
    call.require(incy != 0, 7);
    call.require(holds(lda, CUBLAS_OP_N, m, n), 9);
    const auto alpha = call.scalar(alpha_at);
    const auto x = call.vector(Use::read, x_at, m, incx);
    const auto y = call.vector(Use::read, y_at, n, incy);
    const auto a = call.matrix(Use::update, a_at, m, n, lda);
    const Strided<const T> y_as_row{y.first, 0, y.down};
    return call.submit([=] { multiply(m, n, 1, alpha.get(), x, y_as_row, T{1}, a); });
}

template <class T>
cublasStatus_t exchange(CublasOperation call, int n, T* x_at, int incx, T* y_at, int incy) {
    const auto x = call.vector(Use::update, x_at, n, incx);
    const auto y = call.vector(Use::update, y_at, n, incy);
    return call.submit([=] {
        for (int i = 0; i < n; ++i) {
            std::swap(x(i), y(i));
        }
    });
}

// y = alpha x, added to y if `use` is update: scal, copy and axpy.
template <class T>
cublasStatus_t scale_into(CublasOperation& call, Use use, int n, Scalar<T> alpha, const T* x_at, int incx,
                          T* y_at, int incy) {
    const auto x = call.vector(Use::read, x_at, n, incx);
    const auto y = call.vector(use, y_at, n, incy);
    return call.submit([=] {
        for (int i = 0; i < n; ++i) {
            y(i) = use == Use::update ? alpha.get() * x(i) + y(i) : alpha.get() * x(i);
        }
    });
}

enum class Sum { products, magnitudes, norm };

// A GPU adds in a tree, whose error is nearer that of a double than of one long sum of floats.
template <class T>
cublasStatus_t sum(CublasOperation call, Sum kind, int n, const T* x_at, int incx, const T* y_at, int incy,
                   T* result) {
    const int count = kind == Sum::products || incx > 0 ? n : 0;
    const auto x = call.vector(Use::read, x_at, count, incx);
    const auto y = call.vector(Use::read, y_at, count, incy);
    return call.submit(result, [=] {
        double total = 0;
        for (int i = 0; i < count; ++i) {
            total += kind == Sum::magnitudes ? std::fabs(x(i)) : double{x(i)} * y(i);
        }
        return kind == Sum::norm ? std::sqrt(total) : total;
    });
}

// The position, counted from 1, of the first element for which `sign` times the magnitude is greatest.
template <class T>
cublasStatus_t find_extreme(CublasOperation call, int sign, int n, const T* x_at, int incx, int* result) {
    const int count = incx > 0 ? n : 0;
    const auto x = call.vector(Use::read, x_at, count, incx);
    return call.submit(result, [=] {
        int best = 0;
        for (int i = 1; i < count; ++i) {
            best = sign * std::fabs(x(i)) > sign * std::fabs(x(best)) ? i : best;
        }
        return count > 0 ? best + 1 : 0;
    });
}

}  // namespace
}  // namespace cuda_emulator

using namespace cuda_emulator;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_ROUTINES(T, P, p)                                                                             \
    cublasStatus_t cublas##P##scal(cublasHandle_t handle, int n, const T* alpha, T* x, int incx) {           \
        CublasOperation call(__func__, handle);                                                              \
        return scale_into(call, Use::write, incx > 0 ? n : 0, call.scalar(alpha), x, incx, x, incx);         \
    }                                                                                                        \
    cublasStatus_t cublas##P##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x, int incx, T* y, \
                                   int incy) {                                                               \
        CublasOperation call(__func__, handle);                                                              \
        return scale_into(call, Use::update, n, call.scalar(alpha), x, incx, y, incy);                       \
    }                                                                                                        \
    cublasStatus_t cublas##P##copy(cublasHandle_t handle, int n, const T* x, int incx, T* y, int incy) {     \
        CublasOperation call(__func__, handle);                                                              \
        return scale_into(call, Use::write, n, Scalar<T>{1, nullptr}, x, incx, y, incy);                     \
    }                                                                                                        \
    cublasStatus_t cublas##P##swap(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy) {           \
        return exchange({__func__, handle}, n, x, incx, y, incy);                                            \
    }                                                                                                        \
    cublasStatus_t cublas##P##dot(cublasHandle_t handle, int n, const T* x, int incx, const T* y, int incy,  \
                                  T* result) {                                                               \
        return sum({__func__, handle}, Sum::products, n, x, incx, y, incy, result);                          \
    }                                                                                                        \
    cublasStatus_t cublas##P##asum(cublasHandle_t handle, int n, const T* x, int incx, T* result) {          \
        return sum({__func__, handle}, Sum::magnitudes, n, x, incx, x, incx, result);                        \
    }                                                                                                        \
    cublasStatus_t cublas##P##nrm2(cublasHandle_t handle, int n, const T* x, int incx, T* result) {          \
        return sum({__func__, handle}, Sum::norm, n, x, incx, x, incx, result);                              \
    }                                                                                                        \
    cublasStatus_t cublasI##p##amax(cublasHandle_t handle, int n, const T* x, int incx, int* result) {       \
        return find_extreme({__func__, handle}, 1, n, x, incx, result);                                      \
    }                                                                                                        \
    cublasStatus_t cublasI##p##amin(cublasHandle_t handle, int n, const T* x, int incx, int* result) {       \
        return find_extreme({__func__, handle}, -1, n, x, incx, result);                                     \
    }                                                                                                        \
    cublasStatus_t cublas##P##gemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n,             \
                                   const T* alpha, const T* a, int lda, const T* x, int incx, const T* beta, \
                                   T* y, int incy) {                                                         \
        return gemv({__func__, handle}, trans, m, n, alpha, a, lda, x, incx, beta, y, incy);                 \
    }                                                                                                        \
    cublasStatus_t cublas##P##ger(cublasHandle_t handle, int m, int n, const T* alpha, const T* x, int incx, \
                                  const T* y, int incy, T* a, int lda) {                                     \
        return ger({__func__, handle}, m, n, alpha, x, incx, y, incy, a, lda);                               \
    }                                                                                                        \
    cublasStatus_t cublas##P##geam(cublasHandle_t handle, cublasOperation_t transa,                          \
                                   cublasOperation_t transb, int m, int n, const T* alpha, const T* a,       \
                                   int lda, const T* beta, const T* b, int ldb, T* c, int ldc) {             \
        return geam({__func__, handle}, transa, transb, m, n, alpha, a, lda, beta, b, ldb, c, ldc);          \
    }                                                                                                        \
    cublasStatus_t cublas##P##gemm(cublasHandle_t handle, cublasOperation_t transa,                          \
                                   cublasOperation_t transb, int m, int n, int k, const T* alpha,            \
                                   const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc) { \
        return gemm({__func__, handle}, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);       \
    }
DEFINE_ROUTINES(float, S, s)
DEFINE_ROUTINES(double, D, d)
// NOLINTEND(bugprone-macro-parentheses)
