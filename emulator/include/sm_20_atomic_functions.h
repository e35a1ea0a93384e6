// Programs include this header; on the emulator all that it offers is in cuda_runtime.h.
#pragma once

#include <cuda_runtime.h>
