/// @file
/// `make_float4` and its relatives, which the emulator declares beside their types.
#pragma once

#include <vector_types.h>
