#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <uikit/io/json_reader.hpp>
#include <uikit/text/decimal.hpp>

#include <string>

namespace {

using namespace std::string_literals;
using test::Containing;
using uikit::detail::Decimal;
using uikit::detail::Json;
using uikit::detail::JsonDocument;

JsonDocument parsed_json(std::string_view text) {
    return test::ok(JsonDocument::parse(text, "a.json"));
}

std::string json_refusal(std::string_view text, const uikit::detail::JsonLimits& limits = {}) {
    return test::refusal(JsonDocument::parse(text, "a.json", limits));
}

TEST_CASE("every JSON value knows its line, column and path") {
    const JsonDocument document = parsed_json(
        "{ // a \"comment\"\r\n"
        "  \"名\\\"字\": [true, /* 1, */ {\"a\": -1.50}],\r"
        "  \"b\":null}");
    const Json list = document.root().find("名\"字");
    REQUIRE(list.size() == 2);
    const Json number = (*++list.begin()).find("a");
    CHECK(number.text() == "-1.50");
    CHECK(uikit::Problem{number.place(), "x"}.message() == "a.json:2:33: 名\"字[1].a: x");
    CHECK(number.key_place().column == 28);
    CHECK(document.root().find("b").line() == 3);
    CHECK(document.root().dump() == R"({"名\"字":[true,{"a":-1.50}],"b":null})");
}

TEST_CASE("what a JSON document lacks is absent, however far it is followed") {
    const JsonDocument document = parsed_json("[1]");
    const Json absent = document.root().find("a").find("b");
    CHECK(!absent);
    CHECK(absent.begin() == absent.end());
    CHECK(!absent.integer());
    const Json one = *document.root().begin();
    CHECK(one.begin() == one.end());
}

TEST_CASE("JSON integers are exact to 64 bits") {
    CHECK(parsed_json("9007199254740993").root().integer() == 9007199254740993);
    CHECK(parsed_json("-9223372036854775808").root().integer() == INT64_MIN);
    CHECK(!parsed_json("9223372036854775808").root().integer());
    CHECK(parsed_json("18446744073709551615").root().unsigned_integer() == UINT64_MAX);
    CHECK(!parsed_json("18446744073709551616").root().unsigned_integer());
    CHECK(!parsed_json("-1").root().unsigned_integer());
    CHECK(parsed_json("1.0e3").root().integer() == 1000);
    CHECK(!parsed_json("1.5").root().integer());
    CHECK(!parsed_json("\"1\"").root().integer());
}

TEST_CASE("decimals scale and print exactly") {
    CHECK(Decimal::parse("1.25")->to_integer(4) == 12500);
    CHECK(!Decimal::parse("0.00001")->to_integer(4));
    CHECK(Decimal::parse("-.1")->to_double() == -0.1);
    CHECK(!Decimal::parse("1e99999999999")->to_double());
    CHECK(Decimal::parse("+001.500e-3")->to_string() == "0.0015");
    CHECK(Decimal::parse("12e30")->to_string() == "1.2e31");
    CHECK(uikit::detail::number_text(100000) == "100000");
    for (const char* text : {"", ".", "-", "1e", "1 ", "0x1", "nan", "1.2.3"}) {
        CHECK(!Decimal::parse(text));
    }
}

TEST_CASE("malformed JSON is refused at the fault") {
    CHECK(json_refusal("[1,\n 2,\n]") ==
          "a.json:3:1: not valid JSON: remove the comma before this ']'");
    CHECK(json_refusal("{\"a\": 1\n \"b\": 2}") ==
          "a.json:2:2: not valid JSON: unexpected string literal; expected '}'");
    CHECK(json_refusal("[True]") == "a.json:1:2: not valid JSON: invalid literal \"True]\"");
    CHECK(json_refusal("[\"ab\\q\"]") == Containing{"a.json:1:6: not valid JSON: invalid string"});
    CHECK(json_refusal("[1,,2]") == Containing{"a.json:1:4:"});
    CHECK(json_refusal("[1") == Containing{"unexpected end of input"});
    CHECK(json_refusal("[1e999]") == Containing{"number overflow"});
    CHECK(json_refusal(" \n") == "a.json: the file is empty");
}

TEST_CASE("a NUL byte is refused wherever it stands in JSON") {
    const std::string whole = "// line\n{\"a\": /* block */ [1, \"b\"]} // end";
    CHECK(parsed_json(whole).root().dump() == R"({"a":[1,"b"]})");
    for (std::size_t at = 0; at <= whole.size(); ++at) {
        CHECK(json_refusal(std::string(whole).insert(at, 1, '\0')) == Containing{"a NUL byte"});
    }
    CHECK(json_refusal("//\0\"a\""s) == "a.json:1:3: not valid JSON: it holds a NUL byte");
}

TEST_CASE("every repeated JSON key is reported") {
    CHECK(json_refusal("{\"a\": {\"x\": 1,\n\"x\": 2},\n\"\\u0061\": 3}") ==
          "a.json:2:1: a.x: the key \"x\" is already used on line 1\n"
          "a.json:3:1: a: the key \"a\" is already used on line 1");
}

TEST_CASE("JSON beyond a limit is refused") {
    CHECK(json_refusal(std::string(100000, '[')) ==
          "a.json:1:65: values are nested deeper than the limit of 64");
    CHECK(json_refusal("[1,2,3]", {.max_values = 3}) == Containing{"limit of 3 values"});
    CHECK(json_refusal("[1,2,3]", {.max_bytes = 6}) == Containing{"limit of 6 bytes"});
}

TEST_CASE("any bytes survive as a JSON string") {
    CHECK(uikit::detail::json_string("a\"\\\n\x1b\xff金") ==
          "\"a\\\"\\\\\\n\\u001b\xEF\xBF\xBD金\"");
}

TEST_CASE("a JSON reader collects every problem in one pass") {
    const JsonDocument document = parsed_json(R"({"sped": 1, "hp": 0, "kind": "mele", "on": 1})");
    const Json unit = document.root();
    uikit::detail::JsonReader read;
    CHECK(read.object(unit, {"name", "speed", "hp", "kind", "on"}));
    CHECK(!read.text(read.require(unit, "name")));
    CHECK(!read.number(unit.find("speed")));
    CHECK(!read.integer(unit.find("hp"), 1, 99));
    CHECK(!read.choice(unit.find("kind"), {"melee", "ranged"}));
    CHECK(!read.boolean(unit.find("on")));
    CHECK(read.error().message() ==
          "a.json:1:2: sped: unknown key \"sped\"; did you mean \"speed\"?\n"
          "a.json:1:1: the key \"name\" is missing\n"
          "a.json:1:19: hp: expected a whole number from 1 to 99, found 0\n"
          "a.json:1:30: kind: expected \"melee\" or \"ranged\", found \"mele\"; did you mean "
          "\"melee\"?\n"
          "a.json:1:44: on: expected true or false, found 1");
}

TEST_CASE("problems past the limit are counted") {
    uikit::detail::Problems problems(1);
    for (int i = 0; i < 3; ++i) problems.add({}, "bad");
    CHECK(problems.error().message() == "bad\nand 2 more problems");
}

}  // namespace
