/// @file
/// A reduction over a tile.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

/// Combines every lane's `value`, and gives each lane the result.
template <class Tile, class T, class Combine>
T reduce(const Tile& tile, T value, Combine combine) {
    for (int distance = Tile::size() / 2; distance > 0; distance /= 2) {
        value = combine(value, tile.shfl_xor(value, distance));
    }
    return value;
}

}  // namespace cooperative_groups
