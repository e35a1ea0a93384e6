// Lesson 14's contract: cublasSgemm's arguments, its error bound, and its infinities and NaNs.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <string>

#include "lessons/14-hopper-sgemm/sgemm.cuh"
#include "tests/sgemm/call.hpp"

using namespace workbook;

namespace {

// Runs the test once for each of our kernels that this card has.
Policy each_kernel() {
    if (!can_multiply_halves()) {
        SKIP("the tensor cores' paths need compute capability 8.0, and code compiled for it");
    }
    if (!can_multiply_on_hopper()) {
        return Policy::when_possible;
    }
    return GENERATE(Policy::when_possible, Policy::wmma_only);
}

Call plain_call(int m, int n, int k) {
    Call call{{m, k}, {k, n}, {m, n}};
    call.a.randomise(1);
    call.b.randomise(2);
    return call;
}

Call random_call(Dice& dice) {
    const auto side = [&] {
        return dice.from(0, 3) > 0 ? dice.from(1, on_gpu ? 300 : 70) : dice.one_of({1, 128});
    };
    const auto matrix = [&](int rows, int columns, bool may_transpose) {
        const auto op =
            may_transpose ? dice.one_of({CUBLAS_OP_N, CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C}) : CUBLAS_OP_N;
        Matrix made(rows, columns, op, dice.one_of({0, 0, 1, 4, 7}));
        made.misalignment = dice.one_of({0, 0, 1, 2, 3});
        made.randomise(dice.from(0, 999));
        return made;
    };
    const int m = side();
    const int n = side();
    const int k = dice.from(64, on_gpu ? 400 : 100);
    Call call{matrix(m, k, true), matrix(k, n, true), matrix(m, n, false),
              dice.one_of({1.0F, -1.0F, 0.3F, 777.0F}), dice.one_of({0.0F, 0.0F, 1.0F, -0.7F})};
    if (call.beta == 0) {
        std::fill(call.c.values.begin(), call.c.values.end(), NAN);
    }
    return call;
}

// Scales lines, depths or single values by powers of two, zeroes some, or plants special ones.
void distort(Matrix& matrix, Dice& dice) {
    const int spread = dice.one_of({3, 8, 16, 30, 60});
    std::vector<int> shifts(std::max(matrix.rows, matrix.columns));
    std::generate(shifts.begin(), shifts.end(), [&] { return dice.from(-spread, spread); });
    const int overall = dice.one_of({-140, -100, -42, -38, 36, 41, 100});
    const int percent = dice.one_of({1, 30, 60, 85, 99});
    const int kind = dice.from(0, 7);
    matrix.for_each([&](int row, int column, float& value) {
        if (kind <= 3) {
            const int by_kind[] = {shifts[row], shifts[column], dice.from(-spread, spread), overall};
            value = std::ldexp(value, by_kind[kind]);
        } else if (kind <= 5 && dice.from(0, 99) < percent) {
            value = kind == 4 ? 0 : std::ldexp(value, dice.from(-150, -18));
        }
    });
    if (kind == 6) {
        const int row = dice.from(0, matrix.rows - 1);
        matrix.at(row, dice.from(0, matrix.columns - 1)) =
            dice.one_of({infinity, -infinity, NAN, 3e38F, 1e-45F});
    }
}

// Checks the result, and returns the way that it came.
Path check(Sgemm& sgemm, const Call& call) {
    const int wrong = count_wrong(call, run(sgemm, call));
    CAPTURE(call.c.rows, call.c.columns, call.a.columns, std::string(path_name(sgemm.last_path())));
    CHECK(wrong == 0);
    return sgemm.last_path();
}

}  // namespace

TEST_CASE("Ordinary data takes the tensor cores in any shape and layout") {
    const Policy policy = each_kernel();
    Sgemm sgemm(policy);
    for (unsigned seed = 0; seed < (on_gpu ? 40U : 8U); ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        CHECK(check(sgemm, random_call(dice)) == path_for_card(policy));
    }
}

TEST_CASE("Values of any range meet the bound, and infinities and NaNs land where cuBLAS puts them",
          "[large]") {
    const Policy policy = each_kernel();
    Sgemm sgemm(policy);
    int fast = 0;
    int exact = 0;
    for (unsigned seed = 100; seed < (on_gpu ? 250U : 124U); ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Call call = random_call(dice);
        distort(call.a, dice);
        distort(call.b, dice);
        ++(check(sgemm, call) == Path::cublas_for_range ? exact : fast);
    }
    CHECK(fast >= 3);
    CHECK(exact >= 3);
}

TEST_CASE("Tiny values take the exact path only when they matter") {
    const Policy policy = each_kernel();
    Sgemm sgemm(policy);
    Call call = plain_call(33, 35, 96);

    SECTION("a few among ordinary values, half of which are zero") {
        call.a.for_each(
            [](int row, int depth, float& value) { value = row == depth ? 1e-30F : std::max(value, 0.0F); });
        CHECK(check(sgemm, call) == path_for_card(policy));
    }
    SECTION("one that the other operand picks out") {
        call.a.at(3, 5) = 1.2345678e-9F;
        call.b.for_each([](int depth, int column, float& value) { value = depth == column ? 1.0F : 0.0F; });
        CHECK(check(sgemm, call) == Path::cublas_for_range);
        CHECK(run(sgemm, call)[call.c.index(3, 5)] == 1.2345678e-9F);
    }
    SECTION("(1e10, 1e-10) times (1e-10, 1e10)") {
        call.a.for_each([](int, int depth, float& value) { value = depth % 2 == 0 ? 1e10F : 1e-10F; });
        call.b.for_each([](int depth, int, float& value) { value = depth % 2 == 0 ? 1e-10F : 1e10F; });
        CHECK(check(sgemm, call) == Path::cublas_for_range);
    }
    SECTION("a refusal is forgotten by the next call") {
        Call spoilt = call;
        spoilt.b.at(95, 34) = NAN;
        CHECK(check(sgemm, spoilt) == Path::cublas_for_range);
        CHECK(check(sgemm, call) == path_for_card(policy));
    }
}

TEST_CASE("Alpha and beta apply once when k spans several segments") {
    const Policy policy = each_kernel();
    Sgemm sgemm(policy);
    Call call = plain_call(9, 11, on_gpu ? 9000 : 4200);
    call.c.randomise(3);
    call.alpha = -0.01F;
    call.beta = 300;
    CHECK(check(sgemm, call) == path_for_card(policy));
}

TEST_CASE("Empty products, a zero alpha and wrong arguments behave as in cuBLAS") {
    Sgemm sgemm(Policy::when_possible);
    for (Call call : {plain_call(0, 5, 70), plain_call(5, 0, 70), plain_call(5, 7, 0), plain_call(5, 7, 3)}) {
        call.c.randomise(3);
        call.beta = 2;
        check(sgemm, call);
    }

    Call call = plain_call(5, 7, 70);
    call.alpha = 0;
    call.a.at(0, 0) = NAN;
    check(sgemm, call);

    const float one = 1;
    Fenced memory(std::vector<float>(std::size_t{70} * 70));
    float* const x = memory.data();
    const auto status = [&](int m, int lda, int ldb, int ldc) {
        return sgemm(CUBLAS_OP_N, CUBLAS_OP_N, m, 70, 70, &one, x, lda, x, ldb, &one, x, ldc);
    };
    CHECK(status(-1, 70, 70, 70) == CUBLAS_STATUS_INVALID_VALUE);
    CHECK(status(70, 69, 70, 70) == CUBLAS_STATUS_INVALID_VALUE);
    CHECK(status(70, 70, 69, 70) == CUBLAS_STATUS_INVALID_VALUE);
    CHECK(status(70, 70, 70, 69) == CUBLAS_STATUS_INVALID_VALUE);
}

TEST_CASE("Calls on two streams share the workspace safely") {
    Sgemm sgemm(each_kernel());
    const int k = on_gpu ? 4000 : 64;
    const Call calls[] = {plain_call(70, 60, k), plain_call(50, 40, k)};
    std::vector<Fenced> memory;
    for (const Call& call : calls) {
        for (const Matrix* matrix : {&call.a, &call.b, &call.c}) {
            memory.emplace_back(matrix->values);
        }
    }
    cudaStream_t streams[2] = {};
    for (int i = 0; i < 2; ++i) {
        const Call& call = calls[i];
        CUDA_CHECK(cudaStreamCreateWithFlags(&streams[i], cudaStreamNonBlocking));
        CUBLAS_CHECK(sgemm(CUBLAS_OP_N, CUBLAS_OP_N, call.c.rows, call.c.columns, k, &call.alpha,
                           memory[3 * i].data(), call.a.leading, memory[3 * i + 1].data(), call.b.leading,
                           &call.beta, memory[3 * i + 2].data(), call.c.leading, streams[i]));
    }
    for (int i = 0; i < 2; ++i) {
        CUDA_CHECK(cudaStreamSynchronize(streams[i]));
        CHECK(count_wrong(calls[i], memory[3 * i + 2].download()) == 0);
        CUDA_CHECK(cudaStreamDestroy(streams[i]));
    }
}

TEST_CASE("By default a small product goes to cuBLAS, and needs no workspace") {
    Sgemm sgemm;
    const Path path = check(sgemm, plain_call(64, 64, 64));
    CHECK((path == Path::cublas_for_call || path == Path::cublas_for_card));
    CHECK(sgemm.workspace_bytes() == 0);
}

#ifdef __NVCC__

TEST_CASE("A block that takes several tiles gets them all right, narrow or wide", "[many-tiles]") {
    Sgemm sgemm;
    const int m = GENERATE(1900, 2817);
    const int n = m == 1900 ? 2500 : 2700;
    Call call = plain_call(m, n, 200);
    call.c.randomise(3);
    call.beta = 1;
    CHECK(check(sgemm, call) == path_for_card(Policy::when_faster));
    CHECK(sgemm.workspace_bytes() < 1.3 * sizeof(float) * (call.a.values.size() + call.b.values.size()));
}

TEST_CASE("A call can be recorded into a graph") {
    Sgemm sgemm(Policy::when_possible);
    const auto through_graph = [&](auto... arguments) {
        cudaStream_t stream = nullptr;
        cudaGraph_t graph = nullptr;
        cudaGraphExec_t runnable = nullptr;
        CUDA_CHECK(cudaStreamCreate(&stream));
        CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        const cublasStatus_t status = sgemm(arguments..., stream);
        CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
        CUDA_CHECK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
        CUDA_CHECK(cudaGraphLaunch(runnable, stream));
        CUDA_CHECK(cudaStreamSynchronize(stream));
        CUDA_CHECK(cudaGraphExecDestroy(runnable));
        CUDA_CHECK(cudaGraphDestroy(graph));
        CUDA_CHECK(cudaStreamDestroy(stream));
        return status;
    };
    const Call call = plain_call(100, 90, 80);
    CHECK(count_wrong(call, run(through_graph, call)) == 0);
}

#endif
