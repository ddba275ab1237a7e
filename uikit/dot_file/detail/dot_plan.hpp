#pragma once

#include <uikit/core/result.hpp>
#include <uikit/dot_file/detail/dot_pattern.hpp>
#include <uikit/io/json.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit::detail {

/// A file's wiring, checked against the graph so that applying it cannot fail. Its names point into
/// the file's document.
struct DotPlan {
    /// What the file says of one node, or of all that match a pattern.
    struct Entry {
        std::string_view name;
        bool is_collection = false;
        std::vector<std::string_view> children{};
        bool has_settings = false;
        std::optional<int> switch_bit{};
        std::optional<DotKind> kind{};
        std::optional<Combine> combine{};
        std::optional<int> order{};
        std::optional<std::int64_t> tag{};
        std::vector<std::string_view> when{};  // nodes that must all be lit
    };

    /// In version 1, a star is a character like any other.
    [[nodiscard]] std::size_t stars(std::string_view name) const noexcept {
        return version >= 2 ? count_stars(name) : 0;
    }

    std::int64_t version = 1;
    std::vector<Entry> entries{};
};

/// What the last load added to the graph, which the new one replaces. Both lists are sorted.
struct OldWiring {
    std::span<const Dot> collections;
    std::span<const std::pair<Dot, Dot>> edges;
};

Result<DotPlan> plan_dots(Json root, const RedDots& dots, OldWiring old);

}  // namespace uikit::detail
