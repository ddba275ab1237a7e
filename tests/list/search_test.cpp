#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace {

using uikit::SortedView;

bool search_finds(std::string_view query, const std::string& name) {
    SortedView view({.count = 1, .text = [&](std::size_t) { return name; }});
    view.search(query);
    return view.count() == 1;
}

TEST_CASE("a search ignores letter case and width, in any script") {
    CHECK(search_finds("SWORD", "Iron sword"));
    CHECK(search_finds("épée", "ÉPÉE longue"));
    CHECK(search_finds("МЕЧ", "Стальной меч"));
    CHECK(search_finds("ΞΊΦΟΣ", "ξίφος"));
    CHECK(search_finds("GROSSE", "Große Axt"));
    CHECK(search_finds("KILIÇ", "kılıç"));
    CHECK(search_finds("ỐNG", "ống"));
    CHECK(search_finds("ｈｐ　２", "HP 20"));
    CHECK(search_finds("师球", "大师球"));
    CHECK(search_finds("ボール", "マスターボール"));
    CHECK(!search_finds("大球", "大师球"));
    CHECK(!search_finds("ā", "Ă"));
}

TEST_CASE("every word must occur, in any order, and nothing is a pattern") {
    CHECK(search_finds("  sword \t iron ", "Iron sword"));
    CHECK(!search_finds("iron axe", "Iron sword"));
    CHECK(search_finds(" ", ""));
    CHECK(!search_finds(".*", "Iron sword"));
    CHECK(search_finds("5%", "+5% \xFF speed"));
}

TEST_CASE("typing on reads only what still matches, and no search sorts") {
    std::vector<std::string> names;
    names.reserve(50'000);
    for (int i = 0; i < 50'000; ++i)
        names.push_back((i % 100 == 0 ? "Gem " : "Ore ") + std::to_string(i));
    int reads = 0;
    int comparisons = 0;
    SortedView view(
        {.count = names.size(),
         .less = [&](std::size_t a, std::size_t b) { return ++comparisons, a > b; },
         .text = [&](std::size_t item) -> std::string_view { return ++reads, names[item]; }});
    comparisons = 0;
    view.search("gem");
    CHECK(view.count() == 500);
    reads = 0;
    view.search("gem 499");
    view.search("gem 499");
    CHECK(reads == 500);
    CHECK(view.item(0) == 49'900);
    view.search("");
    CHECK(view.count() == 50'000);
    CHECK(comparisons == 0);
}

}  // namespace
