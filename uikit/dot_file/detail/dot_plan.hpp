#pragma once

#include <uikit/core/result.hpp>
#include <uikit/io/json.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit::detail {

/// A red-dot file that has been checked against a graph, so applying it cannot fail. It points into
/// the file's document.
struct DotPlan {
    struct Collection {
        std::string_view name;
        std::vector<std::string_view> children{};
    };

    std::vector<Collection> collections{};
    std::vector<std::pair<std::string_view, int>> switch_bits{};  // by the module's name
};

/// What the last load added to the graph, which the new one replaces. Both lists are sorted.
struct OldWiring {
    std::span<const Dot> collections;
    std::span<const std::pair<Dot, Dot>> edges;
};

Result<DotPlan> plan_dots(Json root, const RedDots& dots, OldWiring old);

}  // namespace uikit::detail
