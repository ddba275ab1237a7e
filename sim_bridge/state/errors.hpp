#pragma once

#include <uikit/core/message.hpp>
#include <uikit/core/result.hpp>

#include <string_view>
#include <vector>

// Internal, for the kit's source files: builds messages and errors out of strings and numbers.
namespace sim_bridge {

using uikit::ErrorCode;
using uikit::detail::concat;
using uikit::detail::in_quotes;

template <class... Parts>
uikit::Error make_error(ErrorCode code, const Parts&... parts) {
    return {code, concat(parts...)};
}

template <class... Parts>
uikit::Error bad_data(const Parts&... parts) {
    return make_error(ErrorCode::bad_data, parts...);
}

/// The `name` of each of `items`, to search or to suggest a spelling from.
std::vector<std::string_view> names_of(const auto& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(item.name);
    return names;
}

}  // namespace sim_bridge
