#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

/// A save is UTF-8, and a game's text may be any bytes. A byte that is not UTF-8 is stored as the
/// noncharacter U+FDD0 and two hex digits, and so are the bytes of that character itself.
namespace uikit::detail {

inline constexpr std::string_view byte_escape = "\xEF\xB7\x90";

/// Whether `escape_bytes` would change `text`.
bool has_stray_bytes(std::string_view text) noexcept;
std::string escape_bytes(std::string_view text);
std::string unescape_bytes(std::string_view text);

/// Visits each key and value of a sorted map, in the order that the keys have once escaped.
template <class Map, class Visit>
void each_in_file_order(const Map& map, Visit visit) {
    if (std::ranges::none_of(map, [](const auto& one) { return has_stray_bytes(one.first); })) {
        for (const auto& [key, value] : map) visit(key, value);
        return;
    }
    std::map<std::string, const typename Map::value_type*> escaped;
    for (const auto& one : map) escaped.emplace(escape_bytes(one.first), &one);
    for (const auto& [key, one] : escaped) visit(one->first, one->second);
}

}  // namespace uikit::detail
