#pragma once

#include <string>
#include <string_view>

namespace uikit::detail {

#ifdef _WIN32
/// Between UTF-8 and the UTF-16 of Windows. What is not valid becomes U+FFFD, where the conversions
/// of <filesystem> would throw.
std::wstring widen(std::string_view utf8);
std::string narrow(std::wstring_view utf16);
#endif

}  // namespace uikit::detail
