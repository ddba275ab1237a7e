#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace uikit::detail {

struct CodePoint {
    char32_t value;    ///< U+FFFD when not `valid`.
    std::size_t size;  ///< Bytes consumed: 1 when not `valid`.
    bool valid;
};

/// The UTF-8 character that `text` starts with. `text` must not be empty.
CodePoint first_code_point(std::string_view text) noexcept;
void append_utf8(std::string& text, char32_t code_point);

/// `text` as one line of valid UTF-8: control characters and stray bytes become escapes.
std::string printable(std::string_view text);
/// At most so many characters, and then `...` if there were more.
std::string shortened(std::string_view text, std::size_t most_characters);
bool is_valid_utf8(std::string_view text) noexcept;
/// A user's value for a message: printable, in double quotes, and cut short when it is long.
std::string in_quotes(std::string_view text);

/// `number` in lower-case hexadecimal, with leading zeros up to `digits`.
std::string hex(std::uint64_t number, std::size_t digits);

inline void append(std::string& text, std::string_view part) {
    text += part;
}
template <std::integral Number>
void append(std::string& text, Number part) {
    if constexpr (std::same_as<Number, char>) {
        text += part;
    } else {
        text += std::to_string(part);
    }
}

/// Joins strings, characters and integers. It has no format string, so users' text stays text.
template <class... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    (append(text, parts), ...);
    return text;
}

}  // namespace uikit::detail
