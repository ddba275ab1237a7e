#include <uikit/io/detail/code_page.hpp>

#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/io/windows.hpp>
#include <uikit/text/spelling.hpp>

#ifndef _WIN32
#include <iconv.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <climits>
#include <cstdint>
#include <cstring>
#include <span>

namespace uikit::detail {
namespace {

struct CodePage {
    std::string_view name;  ///< As `fold_name` gives it.
    unsigned number;
};

// By these names people mean what Excel writes, which is a Windows code page. The standards of the
// same names have fewer characters, and Shift JIS reads a backslash as a yen sign.
constexpr std::array<CodePage, 8> excel_code_pages{{{"shiftjis", 932},
                                                    {"sjis", 932},
                                                    {"gb2312", 936},
                                                    {"gbk", 936},
                                                    {"euckr", 949},
                                                    {"big5", 950},
                                                    {"latin1", 1252},
                                                    {"iso88591", 1252}}};

/// 0 if `name` is not among `pages`.
unsigned find_code_page(std::span<const CodePage> pages, std::string_view name) {
    const auto found = std::ranges::find(pages, fold_name(name), &CodePage::name);
    return found != pages.end() ? found->number : 0;
}

#ifdef _WIN32

constexpr UINT utf16le = 1200;
constexpr UINT utf16be = 1201;

UINT code_page_named(std::string_view name) {
    constexpr std::array<CodePage, 6> others{{{"utf16le", utf16le},
                                              {"utf16be", utf16be},
                                              {"gb18030", 54936},
                                              {"eucjp", 20932},
                                              {"koi8r", 20866},
                                              {"macintosh", 10000}}};
    if (const UINT page = find_code_page(excel_code_pages, name)) return page;
    const std::string folded = fold_name(name);
    for (const CodePage& family : {CodePage{"windows", 0}, {"cp", 0}, {"iso8859", 28590}}) {
        if (!folded.starts_with(family.name)) continue;
        const char* const end = folded.data() + folded.size();
        UINT number = 0;
        if (std::from_chars(folded.data() + family.name.size(), end, number).ptr == end) {
            return family.number + number;
        }
    }
    return find_code_page(others, name);
}

/// Empty if `bytes` are not whole characters of the code page.
std::string to_utf8(UINT page, std::string_view bytes) {
    const int size = static_cast<int>(bytes.size());
    std::wstring wide(bytes.size(), L'\0');
    int units = size % 2 == 0 ? size / 2 : 0;
    if (page == utf16le || page == utf16be) {
        std::memcpy(wide.data(), bytes.data(), bytes.size());
        if (page == utf16be) std::ranges::transform(wide, wide.begin(), _byteswap_ushort);
    } else {
        units =
            MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), size, wide.data(), size);
    }
    std::string utf8(3 * static_cast<std::size_t>(units), '\0');
    utf8.resize(static_cast<std::size_t>(WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS,
                                                             wide.data(), units, utf8.data(),
                                                             3 * units, nullptr, nullptr)));
    return utf8;
}

#endif

}  // namespace

#ifdef _WIN32

std::optional<Decoded> decode_code_page(std::string_view bytes, std::string_view name) {
    const UINT page = code_page_named(name);
    if (page != utf16le && page != utf16be && (page == 0 || IsValidCodePage(page) == 0)) {
        return std::nullopt;
    }

    Decoded result;
    const auto take = [&](std::size_t size) {
        const std::string utf8 = size <= bytes.size() ? to_utf8(page, bytes.substr(0, size)) : "";
        if (utf8.empty()) return false;
        result.utf8 += utf8;
        bytes.remove_prefix(size);
        return true;
    };
    // Windows does not say where a conversion failed, so the second try goes letter by letter.
    if (bytes.size() <= INT_MAX / 3) take(bytes.size());
    while (!bytes.empty()) {
        if (!take(1) && !take(2) && !take(3) && !take(4)) return result;
    }
    result.complete = true;
    return result;
}

#else

std::optional<Decoded> decode_code_page(std::string_view bytes, std::string_view name) {
    // A suffix such as //IGNORE would make iconv drop what it cannot read.
    if (name.find('/') != std::string_view::npos) return std::nullopt;
    const unsigned page = find_code_page(excel_code_pages, name);
    iconv_t converter =
        iconv_open("UTF-8", (page != 0 ? concat("CP", page) : concat(name)).c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    const ScopeExit close([&] { iconv_close(converter); });

    Decoded result;
    result.utf8.reserve(bytes.size());
    std::array<char, 4096> block{};
    const auto convert = [&](char** in, std::size_t* in_size) {
        char* out = block.data();
        std::size_t room = block.size();
        const bool failed =
            iconv(converter, in, in_size, &out, &room) == SIZE_MAX && errno != E2BIG;
        result.utf8.append(block.data(), out);
        return !failed;
    };
    char* in = const_cast<char*>(bytes.data());
    for (std::size_t left = bytes.size(); left > 0;) {
        if (!convert(&in, &left)) return result;
    }
    // Some converters hold the last letter back, in case an accent follows.
    result.complete = convert(nullptr, nullptr);
    return result;
}

#endif

}  // namespace uikit::detail
