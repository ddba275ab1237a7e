#include <uikit/list/sorted_view.hpp>
#include <uikit/search/folding.hpp>
#include <uikit/search/natural_order.hpp>

#include <doctest/doctest.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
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
    CHECK(search_finds("ｱｲﾃﾑ", "アイテム"));
    CHECK(search_finds("ガード", "ｶﾞｰﾄﾞ"));
}

TEST_CASE("accents, strokes and ligatures do not matter, on either side") {
    const std::vector<std::pair<std::string, std::string>> alike{{"epee", "Épée"},
                                                                 {"Cafe\u0301", "Café"},
                                                                 {"pocion", "Poción"},
                                                                 {"зеленый", "Зелёный"},
                                                                 {"ξιφοσ", "Ξίφος"},
                                                                 {"dao kiem", "Đao kiếm"},
                                                                 {"luk", "Łuk"},
                                                                 {"sverd ore", "Sverd Øre"},
                                                                 {"coeur", "Cœur"},
                                                                 {"istanbul", "İstanbul"},
                                                                 {"king's", "King’s"},
                                                                 {"longsword", "long\u00ADsword"},
                                                                 {"ぽーしょん", "ポーション"},
                                                                 {"final ii", "ﬁnal Ⅱ"}};
    for (const auto& pair : alike) {
        CAPTURE(pair.first);
        CHECK(search_finds(pair.first, pair.second));
        CHECK(search_finds(pair.second, pair.first));
    }
}

TEST_CASE("marks that make another letter matter, whether composed or not") {
    CHECK(!search_finds("カート", "ガード"));
    CHECK(!search_finds("ガード", "カート"));
    CHECK(!search_finds("は", "ハ\u309Aン"));
    CHECK(search_finds("ぱん", "ハ\u309Aン"));
    CHECK(!search_finds("мои", "мой"));
    CHECK(search_finds("МОЙ", "мои\u0306"));
    CHECK(!search_finds("कमल", "कोमल"));
    CHECK(!search_finds("ปา", "ป่า"));
    CHECK(search_finds("ป\u0E48\u0E39", "ป\u0E39\u0E48"));
    CHECK(search_finds("검", "\u1100\u1165\u11B7"));
    CHECK(!search_finds("거", "\u1100\u1165\u11B7"));
}

TEST_CASE("a long word folds as its letters do") {
    std::string text = "ア";
    std::string expected = "ア";
    for (int i = 0; i < 200; ++i) {
        text += "か\u3099";
        expected += "ガ";
    }
    for (int i = 0; i < 200; ++i) {
        text += "\u0E48";
        expected += "\u0E48";
    }
    std::string folded;
    uikit::append_folded(folded, text);
    CHECK(folded == expected);
}

TEST_CASE("a name that was cut inside a character is still found") {
    CHECK(search_finds("СТАЛЬ", "Стально\xD0"));
    CHECK(search_finds("меч", "\xE3\x82Меч"));
}

TEST_CASE("a mark that is typed after its letter widens the search again") {
    const std::vector<std::string> names{"カ", "ガ"};
    SortedView view({.count = 2, .text = [&](std::size_t item) { return names[item]; }});
    view.search("ｶ");
    CHECK(view.row_of(1) == uikit::no_row);
    view.search("ｶﾞ");
    CHECK(view.row_of(0) == uikit::no_row);
    CHECK(view.row_of(1) == 0);
}

TEST_CASE("every word must occur, in any order, and nothing is a pattern") {
    CHECK(search_finds("  sword \t iron ", "Iron sword"));
    CHECK(!search_finds("iron axe", "Iron sword"));
    CHECK(search_finds(" ", ""));
    CHECK(!search_finds(".*", "Iron sword"));
    CHECK(search_finds("5%", "+5% \xFF speed"));
}

TEST_CASE("a word is found at any place in a long text, but never across two items") {
    std::vector<std::string> names(20);
    for (std::size_t before = 0; before < 20; ++before)
        names[before] = std::string(before, 'x') + "剑of" + std::string(20 - before, 'y');
    names.insert(names.end(), {"剑o", "f", "", "剑xf", "x剑of"});
    SortedView view({.count = names.size(), .text = [&](std::size_t item) { return names[item]; }});
    view.search("剑of");
    CHECK(view.count() == 21);
    view.search("x ofyyyyy");
    CHECK(view.count() == 15);
}

TEST_CASE("keywords find an item, and its edited ones do at once") {
    std::vector<std::pair<std::string, std::string>> items{{"铁矿", "tiekuang tk"}, {"木材", ""}};
    SortedView view({.count = 2,
                     .text = [&](std::size_t item) { return items[item].first; },
                     .keywords = [&](std::size_t item) { return items[item].second; }});
    view.search("TK");
    CHECK(view.count() == 1);
    CHECK(view.row_of(0) == 0);
    items[1].second = "ｔｋ";
    view.changed(1);
    CHECK(view.count() == 2);
    view.search("矿t");
    CHECK(view.count() == 0);
}

TEST_CASE("after a change of language, a new search or refilter finds the new names") {
    std::string name = "sword";
    SortedView view({.count = 100, .text = [&](std::size_t) { return name; }});
    view.search("sw");
    view.search("");
    name = "épée";
    view.search("ep");
    CHECK(view.count() == 100);
    name = "меч";
    view.refilter();
    CHECK(view.count() == 0);
}

TEST_CASE("natural order takes numbers by value, and ignores case, width and accents") {
    const std::vector<std::string> names{"",
                                         "+1 Bow",
                                         "9 Lives",
                                         "10 Rings",
                                         "axe",
                                         "Épée 0",
                                         "EPEE 007",
                                         "Sword",
                                         "sword ２",
                                         "Sword 2b",
                                         "Sword 10",
                                         "Sword 99999999",
                                         "Sword 100000000",
                                         "Sword 100000000000000000000000",
                                         "Sword A",
                                         "v1.9",
                                         "v1.10"};
    for (std::size_t i = 1; i < names.size(); ++i) {
        CAPTURE(names[i]);
        CHECK(uikit::natural_key(names[i - 1]) < uikit::natural_key(names[i]));
    }
}

TEST_CASE("each text is read once however the player types on, and no search sorts") {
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
    for (const char* typed : {"ge", "ore", "gem 499"}) view.search(typed);
    CHECK(reads == 50'000);
    CHECK(view.item(0) == 49'900);
    view.search("");
    CHECK(view.count() == 50'000);
    CHECK(comparisons == 0);
}

}  // namespace
