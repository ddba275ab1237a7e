#pragma once

#include <uikit/events/tracked.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <unordered_map>

namespace uikit {

/// A dot on any row of a list, and one module that counts the lit rows.
///
/// Rows are named by a key that sorting does not change, such as an item id. Only lit rows take
/// memory: under a byte each where keys are close together, about 40 bytes where they are not.
/// Calls on one key are O(1). `RedDots::mark_seen` on the module, or above it, clears every row,
/// and so does `RedDots::reset`.
///
/// The module is removed with this object, which may outlive the graph. Use it only on the thread
/// that owns its `RedDots`.
class RowDots {
public:
    /// Adds the module called `name`. `memory` must outlive this object.
    RowDots(RedDots& dots, std::string_view name, ModuleOptions options = {},
            std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    RowDots(const RowDots&) = delete;
    RowDots& operator=(const RowDots&) = delete;

    /// The module that counts the lit rows.
    [[nodiscard]] Dot dot() const noexcept { return module_; }

    /// Lights a row, and returns whether it was dark.
    bool light(std::int64_t key);
    /// Darkens a row, and returns whether it was lit.
    bool clear(std::int64_t key);
    void clear_all();

    /// What to pass to a row's badge: 1 if the row is lit and the module is not closed, else 0.
    /// Unlike the module's value, it does not wait for a flush.
    [[nodiscard]] std::int64_t value(std::int64_t key) const;
    /// How many rows are lit, even if the module is closed.
    [[nodiscard]] std::int64_t count() const {
        tracked_.read();
        return count_;
    }

    /// A section that keeps the lit keys in a `SaveGame`, so they must mean the same in the next
    /// run. This object must outlive the section.
    [[nodiscard]] SaveSection save_section();

private:
    static constexpr int block_shift = 6;
    static constexpr std::uint64_t bit_of(std::int64_t key) noexcept {
        return std::uint64_t{1} << (key & 63);
    }

    std::pmr::unsynchronized_pool_resource pool_;
    std::pmr::unordered_map<std::int64_t, std::uint64_t> blocks_;  // 64 keys each, never all dark
    std::int64_t count_ = 0;
    Tracked tracked_;
    ScopedDot module_;
    Subscription seen_;
    Subscription reset_;
};

}  // namespace uikit
