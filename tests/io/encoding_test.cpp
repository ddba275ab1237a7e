#include <uikit/io/encoding.hpp>

#include <tests/support/checks.hpp>

#include <string>

namespace {

using namespace std::string_literals;
using test::Containing;
using uikit::detail::decode_text;

std::string decoded(std::string bytes, std::string_view encoding = {}) {
    return test::ok(decode_text(std::move(bytes), "a.csv", encoding));
}

std::string undecodable(std::string bytes, std::string_view encoding = {}) {
    return test::refusal(decode_text(std::move(bytes), "a.csv", encoding));
}

TEST_CASE("one text saved in each usual encoding reads the same") {
    const std::string text = "1,金币\n";
    CHECK(decoded(text) == text);
    CHECK(decoded("\xEF\xBB\xBF" + text) == text);
    CHECK(decoded("\xEF\xBB\xBF\xEF\xBB\xBF" + text) == text);
    CHECK(decoded("1,\xBD\xF0\xB1\xD2\n", "GBK") == text);
    const std::string little = "1\0,\0\xD1\x91\x01\x5E\n\0"s;
    const std::string big = "\0\x31\0,\x91\xD1\x5E\x01\0\n"s;
    CHECK(decoded("\xFF\xFE" + little) == text);
    CHECK(decoded("\xFE\xFF" + big) == text);
    CHECK(decoded(little, "utf-16le") == text);
    CHECK(decoded(big, "utf-16be") == text);
#ifndef _WIN32
    CHECK(decoded("\xFF\xFE\0\0\xD1\x91\0\0"s) == "金");
#endif
    CHECK(decoded("").empty());
}

TEST_CASE("UTF-16 joins surrogate pairs and refuses halves") {
    CHECK(decoded("\xFF\xFE\x3D\xD8\x00\xDE"s) == "😀");
    CHECK(undecodable("\xFF\xFEx\0\n\0\x3D\xD8x\0"s) ==
          "a.csv:2:1: the text is not valid UTF-16LE here");
    CHECK(undecodable("\xFF\xFEx\0y"s) == Containing{"a.csv:1:2"});
}

TEST_CASE("text in another code page is refused with both ways out, and loads by name") {
    struct Sample {
        const char* bytes;
        const char* encoding;
        const char* text;
    };
    for (const Sample& sample : {
             Sample{"caf\xE9,1", "windows-1252", "café,1"},
             Sample{"\xC9p\xE9\x65", "windows-1252", "Épée"},
             Sample{"Gr\xF6\xDF\x65", "ISO-8859-1", "Größe"},
             Sample{"\x83\x7C\x81\x5B\x83\x56\x83\x87\x83\x93", "shift_jis", "ポーション"},
             Sample{"\xC4\x5F\xBC\x43", "big5", "寶劍"},
             Sample{"\xBD\xF0\xB1\xD2", "gb2312", "金币"},
             Sample{"\xB0\xCB", "euc-kr", "검"},
             Sample{"\xA4 5", "ISO-8859-15", "€ 5"},
             Sample{"\xCC\xE5\xF7,1", "cp1251", "Меч,1"},
         }) {
        CHECK(undecodable(sample.bytes) ==
              Containing{"save the file as UTF-8, or name its encoding"});
        CHECK(decoded(sample.bytes, sample.encoding) == sample.text);
    }
}

TEST_CASE("the usual names of encodings mean the Windows code pages that Excel writes") {
    CHECK(decoded("icons\\a~\x87\x40", "Shift_JIS") == "icons\\a~①");
    CHECK(decoded("\x8C\x63", "EUC-KR") == "똠");
    CHECK(decoded("\xE9\x46\x80", "GB2312") == "镕€");
    CHECK(decoded("\x80 \x93", "latin1") == "€ “");
}

TEST_CASE("a refusal offers to name the encoding only where the user can") {
    const auto text = decode_text("{\xE9}", "a.json");
    CHECK(test::refusal(text) ==
          "a.json:1:2: this is not UTF-8 text, as it holds the byte \\xe9; save the file as UTF-8");
    CHECK(text.error().code() == uikit::ErrorCode::unsupported);
}

TEST_CASE("a byte order mark overrules the named encoding") {
    CHECK(decoded("\xEF\xBB\xBF金", "gbk") == "金");
}

TEST_CASE("damaged or binary text is refused at its line and column") {
    CHECK(undecodable("金币银币\r\n铜\xB1\xD2") == Containing{"a.csv:2:2: this is not UTF-8 text"});
    CHECK(undecodable("ab\rcd\0efg"s) ==
          Containing{"a.csv:2:3: this is not UTF-8 text, as it holds a NUL byte"});
    CHECK(undecodable("a\0b\0"s, "gbk") == "a.csv:1:2: this is not gbk text: it holds a NUL byte");
    CHECK(undecodable("a\n\xBD", "gbk") == Containing{"a.csv:2:1: the text is not valid gbk"});
    CHECK(undecodable("a\n1,\xBD\xF0\xB1", "gbk") == Containing{"a.csv:2:4: "});
    CHECK(undecodable("a", "klingon") == Containing{"no encoding named \"klingon\""});
}

}  // namespace
