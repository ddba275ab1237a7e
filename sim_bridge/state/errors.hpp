#pragma once

#include <uikit/core/message.hpp>
#include <uikit/core/result.hpp>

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

}  // namespace sim_bridge
