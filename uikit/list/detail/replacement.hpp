#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/rows.hpp>

#include <concepts>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace uikit::detail {

/// A host's container and the new one that takes its place, without their type.
struct Replacement {
    /// Puts the new items in place, and returns how many they are.
    CallbackRef<std::size_t()> swap;
    /// After `swap`: whether an old item equals a new one.
    CallbackRef<bool(std::size_t old_item, std::size_t new_item)> equal;

    /// After `swap`: the new items that have the key of an old one, but do not equal it. An empty
    /// slot has `no_key`.
    [[nodiscard]] std::pmr::vector<std::size_t> edited(std::span<const RowKey> old_keys,
                                                       std::span<const RowKey> new_keys,
                                                       std::pmr::memory_resource* memory) const;
};

template <class Items>
void with_replacement(Items& items, Items& fresh, CallbackRef<void(const Replacement&)> use) {
    const auto swap = [&] {
        std::swap(items, fresh);
        return items.size();
    };
    const auto equal = [&]([[maybe_unused]] std::size_t old_item,
                           [[maybe_unused]] std::size_t new_item) {
        if constexpr (std::equality_comparable<typename Items::value_type>) {
            return fresh[old_item] == items[new_item];
        } else {
            return false;
        }
    };
    use({swap, equal});
}

}  // namespace uikit::detail
