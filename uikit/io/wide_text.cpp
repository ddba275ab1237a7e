#include <uikit/io/wide_text.hpp>

#include <uikit/io/windows.hpp>

namespace uikit::detail {

#ifdef _WIN32

std::wstring widen(std::string_view utf8) {
    std::wstring utf16(utf8.size(), L'\0');
    const int size = static_cast<int>(utf8.size());
    utf16.resize(static_cast<std::size_t>(
        MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, utf16.data(), size)));
    return utf16;
}

std::string narrow(std::wstring_view utf16) {
    std::string utf8(3 * utf16.size(), '\0');
    utf8.resize(static_cast<std::size_t>(
        WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()), utf8.data(),
                            static_cast<int>(utf8.size()), nullptr, nullptr)));
    return utf8;
}

#endif

}  // namespace uikit::detail
