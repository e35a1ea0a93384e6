// Lessons 12 and 13, against the CPU's double-precision product.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "common/matrix_ladder.hpp"
#include "lessons/12-tiled-sgemm/naive.cuh"
#include "lessons/12-tiled-sgemm/register_tiles.cuh"
#include "lessons/12-tiled-sgemm/shared_tiles.cuh"
#include "lessons/13-tensor-cores/sgemm_tensor.cuh"
#include "tests/sgemm/support.hpp"

using namespace workbook;

namespace {

struct Shape {
    int m;
    int n;
    int k;
};

struct Input {
    Shape shape;
    std::vector<float> a;
    std::vector<float> b;
};

Input random_input(Shape s, float lowest = -1, float highest = 1) {
    return {s, random_floats(offset(s.m, 0, s.k), 1, lowest, highest),
            random_floats(offset(s.k, 0, s.n), 2, lowest, highest)};
}

template <typename Multiply>
std::vector<float> result_of(const Multiply& multiply, const Input& input, int misalignment = 0) {
    const Shape s = input.shape;
    Fenced a(input.a, misalignment);
    Fenced b(input.b, misalignment);
    Fenced c(std::vector<float>(offset(s.m, 0, s.n), NAN), misalignment);
    multiply(Product{s.m, s.n, s.k, a.data(), b.data(), c.data()});
    CHECK(c.margins_intact());
    return c.download();
}

void with_cublas(const Product& p) {
    const CublasHandle cublas;
    const float one = 1;
    const float zero = 0;
    CUBLAS_CHECK(cublasSgemm(cublas.get(), CUBLAS_OP_N, CUBLAS_OP_N, p.n, p.m, p.k, &one, p.b, p.n, p.a, p.k,
                             &zero, p.c, p.n));
    CUDA_CHECK(cudaDeviceSynchronize());
}

void with_tensor_cores(const Product& p) {
    CHECK(TensorSgemm(p.m, p.n, p.k).multiply(p.a, p.b, p.c) == Range::inside);
}

void need_tensor_cores() {
    if (!can_multiply_halves()) {
        SKIP("lesson 13 needs compute capability 8.0, and code compiled for it");
    }
}

// Edges on either side of a tile, empty sides, and seeded random shapes.
std::vector<Shape> awkward_shapes() {
    std::vector<Shape> shapes = {{0, 5, 3},   {5, 0, 3},      {7, 9, 0},     {128, 128, 0}, {1, 1, 1},
                                 {3, 5, 700}, {128, 128, 48}, {129, 33, 17}, {31, 257, 33}, {1, 4100, 2}};
    Dice dice(12);
    for (int i = 0; i < (on_gpu ? 30 : 2); ++i) {
        const int most = on_gpu ? 400 : 140;
        shapes.push_back({dice.from(1, most), dice.from(1, most), dice.from(1, most)});
    }
    return shapes;
}

template <typename Multiply>
void check_awkward_shapes(const Multiply& multiply) {
    for (const Shape s : awkward_shapes()) {
        const Input input = random_input(s);
        const std::vector<double> exact = reference_product(input.a, input.b, s.m, s.n, s.k);
        for (const int misalignment : {0, 1}) {
            CAPTURE(s.m, s.n, s.k, misalignment);
            CHECK(relative_error(result_of(multiply, input, misalignment), exact) < 1e-6);
        }
    }
}

// Includes the shapes for which cuBLAS divides k among blocks, which makes it more accurate than usual.
template <typename Multiply>
void check_accuracy_rule(const Multiply& multiply) {
    std::vector<Shape> shapes = {{1, 1, 5000}, {65, 66, 1}, {65, 66, 300}};
    if (on_gpu) {
        shapes.insert(shapes.end(), {{1, 5000, 1024},
                                     {16, 4096, 4096},
                                     {5000, 3, 777},
                                     {70, 70, 100000},
                                     {256, 256, 256},
                                     {256, 256, 1024},
                                     {256, 256, 16384},
                                     {512, 512, 9000},
                                     {1000, 1000, 4096},
                                     {1110, 1155, 12256},
                                     {2100, 2100, 600},
                                     {3000, 3000, 4096}});
    }
    for (const Shape s : shapes) {
        for (const float lowest : {-1.0F, 0.0F}) {
            CAPTURE(s.m, s.n, s.k, lowest);
            const Input input = random_input(s, lowest);
            const int rows = std::min(s.m, pieces(20000, s.n));  // The CPU is too slow for all of them.
            const std::vector<double> exact = reference_product(input.a, input.b, rows, s.n, s.k);
            std::vector<float> ours = result_of(multiply, input);
            std::vector<float> theirs = result_of(with_cublas, input);
            CHECK(relative_error(ours, {theirs.begin(), theirs.end()}) < 1e-5);
            ours.resize(exact.size());
            theirs.resize(exact.size());
            CHECK(relative_error(ours, exact) <= as_accurate_as(relative_error(theirs, exact)));
        }
    }
}

Range range_of(const Input& input) {
    Range range = Range::inside;
    const std::vector<float> c = result_of(
        [&](const Product& p) { range = TensorSgemm(p.m, p.n, p.k).multiply(p.a, p.b, p.c); }, input);
    const Shape s = input.shape;
    if (range == Range::inside) {
        CHECK(relative_error(c, reference_product(input.a, input.b, s.m, s.n, s.k)) < 2.4e-7);
    } else {
        CHECK(std::all_of(c.begin(), c.end(), [](float value) { return std::isnan(value); }));
    }
    return range;
}

}  // namespace

TEST_CASE("Every step of lesson 12 is right at any size and alignment") {
    void (*const steps[])(const Product&) = {sgemm_naive, sgemm_shared_tiles, sgemm_register_tiles,
                                             sgemm_double_buffered, sgemm_tiled};
    const int step = GENERATE(0, 1, 2, 3, 4);
    CAPTURE(step);
    check_awkward_shapes(steps[step]);
}

TEST_CASE("Lesson 13 is right at any size and alignment") {
    need_tensor_cores();
    check_awkward_shapes(with_tensor_cores);
}

TEST_CASE("Lesson 12 is as accurate as cuBLAS on signed and on positive data", "[large]") {
    check_accuracy_rule(sgemm_tiled);
}

TEST_CASE("Lesson 13 is as accurate as cuBLAS on signed and on positive data", "[large]") {
    need_tensor_cores();
    check_accuracy_rule(with_tensor_cores);
}

TEST_CASE("Lesson 13 adds up a depth of more than one segment") {
    need_tensor_cores();
    CHECK(range_of(random_input({65, 64, 4200})) == Range::inside);
}

TEST_CASE("Lesson 13 is accurate inside its range, and refuses what is outside") {
    need_tensor_cores();
    const Shape shape{67, 65, 40};
    Input input = random_input(shape);

    SECTION("large and small values") {
        CHECK(range_of(random_input(shape, -65504, 65504)) == Range::inside);
        CHECK(range_of(random_input(shape, -0.05F, 0.05F)) == Range::inside);
        CHECK(range_of(random_input(shape, 0, 0)) == Range::inside);
        CHECK(range_of(random_input(shape, -1e-6F, 1e-6F)) == Range::too_small);
        CHECK(range_of(random_input(shape, -1e-30F, 1e-30F)) == Range::too_small);
    }
    SECTION("a few tiny values among ordinary ones") {
        input.a = normal_floats(input.a.size(), 5);
        input.a[7] = 1e-30F;
        input.b[9] = -3e-9F;
        CHECK(range_of(input) == Range::inside);
    }
    SECTION("a few tiny values that make up the whole result") {
        std::fill(input.b.begin() + shape.n, input.b.end(), 0.0F);
        for (int row = 0; row < shape.m; ++row) {
            input.a[offset(row, 0, shape.k)] *= 1e-9F;
        }
        CHECK(range_of(input) == Range::too_small);
    }
    SECTION("one value that no half can hold, in either operand") {
        const float value = GENERATE(65505.0F, -1e10F, infinity, NAN);
        (GENERATE(true, false) ? input.a : input.b).back() = value;
        CHECK(range_of(input) == Range::too_large);
    }
}
