#pragma once

#include <span>
#include <string>
#include <string_view>

namespace uikit::detail {

/// For keywords and the names in files. What a player types goes through `uikit/search`.
constexpr char lower_ascii(char c) noexcept {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) noexcept;

/// `text` without the white space around it, no-break and full-width spaces included.
std::string_view trim(std::string_view text) noexcept;

/// A name without what people vary: ASCII case, spaces, `_` and `-`. `Max Stack` gives `maxstack`.
std::string fold_name(std::string_view name);
/// Whether the names fold alike. It allocates nothing.
bool same_name(std::string_view a, std::string_view b) noexcept;

/// The names in quotes, for a message: `"a", "b" or "c"`. A long list is cut short.
std::string list_names(std::span<const std::string_view> names, std::string_view last = "or");

/// `; did you mean "speed"?` when one of `known` is a slip away from `name`, and otherwise nothing.
std::string suggestion(std::string_view name, std::span<const std::string_view> known);

}  // namespace uikit::detail
