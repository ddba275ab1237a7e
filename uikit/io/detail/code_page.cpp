#include <uikit/io/detail/code_page.hpp>

#include <uikit/core/scope_exit.hpp>
#include <uikit/core/spelling.hpp>
#include <uikit/io/wide_text.hpp>
#include <uikit/io/windows.hpp>

#ifndef _WIN32
#include <iconv.h>
#endif

#include <array>
#include <cerrno>
#include <charconv>
#include <climits>
#include <cstdint>

namespace uikit::detail {

#ifdef _WIN32

namespace {

UINT code_page_named(std::string_view name) {
    struct Known {
        std::string_view name;
        UINT page;
    };
    constexpr std::array<Known, 11> known{{{"gbk", 936},
                                           {"gb2312", 936},
                                           {"gb18030", 54936},
                                           {"big5", 950},
                                           {"shiftjis", 932},
                                           {"sjis", 932},
                                           {"eucjp", 20932},
                                           {"euckr", 949},
                                           {"koi8r", 20866},
                                           {"latin1", 28591},
                                           {"macintosh", 10000}}};
    const std::string folded = fold_name(name);
    for (const Known& entry : known) {
        if (entry.name == folded) return entry.page;
    }
    for (const Known& family : {Known{"windows", 0}, Known{"cp", 0}, Known{"iso8859", 28590}}) {
        if (!folded.starts_with(family.name)) continue;
        const char* const end = folded.data() + folded.size();
        UINT number = 0;
        if (std::from_chars(folded.data() + family.name.size(), end, number).ptr == end) {
            return family.page + number;
        }
    }
    return 0;
}

}  // namespace

std::optional<Decoded> decode_code_page(std::string_view bytes, std::string_view name) {
    const UINT page = code_page_named(name);
    if (page == 0 || IsValidCodePage(page) == 0) return std::nullopt;

    Decoded result;
    std::wstring wide;
    const auto take = [&](std::size_t size) {
        if (size > bytes.size()) return false;
        wide.resize(size);
        const int units =
            MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), static_cast<int>(size),
                                wide.data(), static_cast<int>(size));
        if (units == 0) return false;
        result.utf8 += narrow({wide.data(), static_cast<std::size_t>(units)});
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
    iconv_t converter = iconv_open("UTF-8", std::string(name).c_str());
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
