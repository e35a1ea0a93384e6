/// @file
/// The `__pipeline_` functions. `cuda::pipeline` needs a GPU.
#pragma once

#include <cuda_pipeline_primitives.h>
