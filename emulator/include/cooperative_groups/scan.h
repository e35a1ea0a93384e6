/// @file
/// Prefix sums over a tile.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

/// Combines the values of this lane and those before it.
template <class Tile, class T, class Combine = plus<T>>
T inclusive_scan(const Tile& tile, T value, Combine combine = {}) {
    for (unsigned distance = 1; distance < Tile::size(); distance *= 2) {
        const T before = tile.shfl_up(value, distance);
        value = tile.thread_rank() >= distance ? combine(before, value) : value;
    }
    return value;
}

/// Combines the values of the lanes before this one.
template <class Tile, class T, class Combine = plus<T>>
T exclusive_scan(const Tile& tile, T value, Combine combine = {}) {
    const T before = tile.shfl_up(inclusive_scan(tile, value, combine), 1);
    return tile.thread_rank() == 0 ? T{} : before;
}

}  // namespace cooperative_groups
