#include <tests/support/checks.hpp>
#include <uikit/core/message.hpp>

#include <string>

using uikit::detail::in_quotes;
using uikit::detail::printable;

TEST_CASE("characters at the edges of each UTF-8 length survive a round trip") {
    for (const char32_t c :
         {U'\x7F', U'\x80', U'\x7FF', U'\x800', U'\xFFFF', U'\x10000', U'\x10FFFF'}) {
        std::string text;
        uikit::detail::append_utf8(text, c);
        const auto read = uikit::detail::first_code_point(text);
        CHECK(read.valid);
        CHECK(read.size == text.size());
        CHECK(static_cast<unsigned>(read.value) == static_cast<unsigned>(c));
    }
}

TEST_CASE("overlong, surrogate and cut-off sequences print as escapes") {
    CHECK(printable("\xC0\x80") == "\\xc0\\x80");
    CHECK(printable("\xED\xA0\x80") == "\\xed\\xa0\\x80");
    CHECK(printable("金\xE5\xB8") == "金\\xe5\\xb8");
}

TEST_CASE("a long value is cut between characters") {
    std::string eighty;
    for (int i = 0; i < 80; ++i) eighty += "币";
    CHECK(in_quotes(eighty) == '"' + eighty + '"');
    CHECK(in_quotes(eighty + "币") == '"' + eighty + "...\"");
}
