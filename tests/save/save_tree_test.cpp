#include <uikit/save/detail/save_tree.hpp>

#include <tests/support/checks.hpp>
#include <uikit/core/random.hpp>

#include <nlohmann/json.hpp>

#include <array>

using uikit::detail::SaveTree;

namespace {

/// The text's values with their types, or "invalid".
std::string as_a_save_reads(std::string_view text) {
    const auto tree = SaveTree::parse(text, 1000, [](float) { return true; });
    return tree ? tree->root().to_json().dump() : "invalid";
}

std::string as_nlohmann_reads(std::string_view text) {
    const auto json = nlohmann::json::parse(text, nullptr, false);
    return json.is_discarded() || text.find('\0') != text.npos ? "invalid" : json.dump();
}

}  // namespace

TEST_CASE("a save's parser accepts and reads just what nlohmann's does") {
    using namespace std::string_view_literals;
    // clang-format off
    constexpr std::array pieces{
        "["sv, "]"sv, "{"sv, "}"sv, ","sv, ":"sv, "\""sv, "\\"sv, " "sv, "\r\n\t"sv, "\f"sv, "\0"sv,
        "0"sv, "7"sv, "-"sv, "+"sv, "."sv, "e"sv, "E999"sv, "999999999"sv, "9223372036854775808"sv,
        "true"sv, "false"sv, "null"sv, "\"a\":"sv, "\\u00e9"sv, "\\ud83d"sv, "\\ude00"sv, "金"sv,
        "\xFF"sv, "\xC0\x80"sv, "\xED\xA0\x80"sv, "\xF4\x90\x80\x80"sv, "\x7F"sv, "/**/"sv};
    constexpr std::array starts{
        ""sv, "\"\""sv, "0"sv, "[[],{},[1,-2]]"sv, R"({"b":[true,null,1.5e3],"a":{"":"x\n"}})"sv,
        "[999999999999999999,-9223372036854775808,18446744073709551615]"sv};
    // clang-format on
    uikit::Random random(9);
    const auto below = [&](std::size_t end) { return static_cast<std::size_t>(random.below(end)); };
    int valid = 0;
    for (int round = 0; round < 20'000; ++round) {
        std::string text(starts.at(below(starts.size())));
        for (std::size_t edits = below(4); edits > 0; --edits) {
            text.replace(below(text.size() + 1), below(4) / 3, pieces.at(below(pieces.size())));
        }
        const std::string expected = as_nlohmann_reads(text);
        valid += expected != "invalid" ? 1 : 0;
        if (as_a_save_reads(text) != expected) FAIL(text, " reads as ", as_a_save_reads(text));
    }
    CHECK((valid > 2000 && valid < 18'000));
}

TEST_CASE("parsing a long save reports its progress, and stops when told to") {
    std::string text = "[0";
    for (int more = 0; more < 100'000; ++more) text += ",0";
    float reached = 0;
    const auto tree = SaveTree::parse(text + "]", UINT32_MAX, [&](float part) {
        CHECK(part > std::exchange(reached, part));
        return part < 0.5F;
    });
    CHECK(tree.error().code() == uikit::ErrorCode::cancelled);
    CHECK(reached < 0.75F);
}
