#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace uikit::detail {

struct Decoded {
    std::string utf8;  ///< Up to the first bytes that are not valid, when not `complete`.
    bool complete = false;
};

/// Converts with the system's tables. Empty if the system does not know the encoding `name`.
std::optional<Decoded> decode_code_page(std::string_view bytes, std::string_view name);

}  // namespace uikit::detail
