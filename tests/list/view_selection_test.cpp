#include <tests/list/lists.hpp>
#include <uikit/core/random.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace {

using namespace uikit;

/// Each letter is an item. Capitals are hidden while `lower_only`.
struct Letters {
    Letters(std::string text, bool keyed, bool sorted) : items(std::move(text)) {
        SortedViewOptions options{.count = items.size(), .filter = [this](std::size_t item) {
                                      return !lower_only || items[item] >= 'a';
                                  }};
        if (keyed) options.key = [this](std::size_t item) { return items[item]; };
        if (sorted)
            options.less = [this](std::size_t a, std::size_t b) { return items[a] < items[b]; };
        view = SortedView(std::move(options));
        list.show(view);
    }
    void pick(char letter) { list.selection().pick(view.row_of(items.find(letter)), Pick::toggle); }
    [[nodiscard]] std::string selected() const {
        std::string text;
        for (Index row = 0; row < list.count(); ++row) {
            if (list.selection().contains(row)) text += items[view.item(row)];
        }
        return text;
    }
    [[nodiscard]] std::string hidden() const {
        std::string text;
        for (const std::size_t item : view.find_items(list.selection().hidden_keys()))
            text += items[item];
        CHECK(list.selection().hidden_count() == std::ssize(text));
        return text;
    }

    std::string items;
    bool lower_only = false;
    SortedView view;
    VirtualList list = test::list_of({.selection = SelectionMode::multiple});
};

TEST_CASE("swap-and-pop never leaves the selection on the slot, however it is reported") {
    for (int variant = 0; variant < 12; ++variant) {
        CAPTURE(variant);
        Letters letters("dbfaec", variant % 2 == 0, variant / 2 % 2 == 0);
        letters.pick('f');
        letters.pick('a');
        letters.items[2] = letters.items.back();
        if (variant / 4 == 0) letters.view.changed(2);
        letters.items.pop_back();
        if (variant / 4 < 2) letters.view.removed(5);
        if (variant / 4 == 1) letters.view.changed(2);
        if (variant / 4 == 2) letters.view.removed_by_swap(2);
        CHECK(letters.selected() == "a");
        CHECK(letters.hidden().empty());
    }
}

TEST_CASE("several swaps-and-pops that are reported together select no other item") {
    Letters letters("dbfaec", false, true);
    letters.pick('d');
    letters.pick('f');
    letters.pick('b');
    letters.items = "cbea";
    letters.view.removed(4, 2);
    letters.view.changed(0);
    letters.view.changed(2);
    CHECK(letters.selected() == "b");
}

TEST_CASE("swaps-and-pops among other edits select no other item") {
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Letters letters("dbfaecmhkgolnj", false, seed % 4 != 0);
        std::string& items = letters.items;
        for (const char letter : {'d', 'f', 'a', 'k'}) letters.pick(letter);
        const auto any_slot = [&] {
            return static_cast<std::size_t>(random.below(items.size() - 1));
        };
        const auto maybe_edit_another = [&] {
            if (random.below(3) == 0) letters.view.changed(any_slot());
        };
        for (auto sales = random.between(1, 3); sales > 0; --sales) {
            const std::size_t sold = any_slot();
            const std::size_t last = items.size() - 1;
            const auto how = random.below(4);
            std::swap(items[sold], items[last]);
            if (how == 0) letters.view.changed(std::array{sold, last});
            if (how == 1) letters.view.changed(last);
            if (how == 1 || how == 2) letters.view.changed(sold);
            if (how != 3) maybe_edit_another();
            items.pop_back();
            letters.view.removed(last);
            if (how == 3) letters.view.changed(sold);
            maybe_edit_another();
        }
        REQUIRE(letters.selected().find_first_not_of("dfak") == std::string::npos);
    }
}

TEST_CASE("the item that removed_by_swap moves stays selected, and in order") {
    Letters letters("dbfaec", false, false);
    letters.pick('c');
    letters.items = "dcfae";
    letters.view.removed_by_swap(1);
    CHECK(letters.selected() == "c");
    CHECK(letters.list.selection().first() == 1);
}

TEST_CASE("a swap-and-pop is safe if the moved item changes too, and whatever comes between") {
    for (int variant = 0; variant < 8; ++variant) {
        CAPTURE(variant);
        Letters letters("dbfaec", false, true);
        const auto pop = [&] {
            letters.items.pop_back();
            letters.view.removed(letters.items.size());
        };
        letters.pick('f');
        letters.pick('a');
        letters.items[2] = 'z';
        if (variant < 4) letters.view.changed(2);
        if (variant >= 4) pop();
        if (variant % 4 == 1) letters.view.changed(1);
        if (variant % 4 == 2) letters.items.insert(0, "x"), letters.view.inserted(0);
        if (variant % 4 == 3) letters.items.erase(0, 1), letters.view.removed(0);
        if (variant < 4) pop();
        if (variant >= 4) letters.view.changed(letters.items.find('z'));
        CHECK(letters.selected() == "a");
    }
}

TEST_CASE("with keys, the item that a swap-and-pop moves stays selected, in either order") {
    for (const bool pop_first : {true, false}) {
        Letters letters("dbfaec", true, true);
        letters.pick('c');
        letters.items[2] = 'c';
        if (!pop_first) letters.view.changed(2);
        letters.items.pop_back();
        letters.view.removed(5);
        if (pop_first) letters.view.changed(2);
        if (!pop_first) letters.list.advance(0.016);
        CHECK(letters.selected() == "c");
        CHECK(letters.hidden().empty());
    }
}

TEST_CASE("a new item that gets the key of one popped in an earlier frame is not selected") {
    Letters letters("abc", true, true);
    letters.pick('c');
    letters.items.pop_back();
    letters.view.removed(2);
    CHECK(letters.hidden().empty());
    letters.list.advance(0.016);
    letters.items += 'c';
    letters.view.inserted(2);
    CHECK(letters.selected().empty());
}

TEST_CASE("an edit keeps its selection if a frame or a new pick parts it from a pop") {
    for (const bool by_frame : {true, false}) {
        Letters letters("dbfaec", false, true);
        letters.pick('f');
        letters.items[2] = 'g';
        letters.view.changed(2);
        if (by_frame) letters.list.advance(0.016);
        if (!by_frame) letters.list.selection().pick(letters.view.row_of(2));
        letters.items.pop_back();
        letters.view.removed(5);
        CHECK(letters.selected() == "g");
    }
}

TEST_CASE("selected items that a filter hides are counted and listed, until they are gone") {
    for (const bool keyed : {false, true}) {
        Letters letters("aBcDEf", keyed, false);
        letters.list.selection().select_all();
        letters.lower_only = true;
        letters.view.refilter();
        CHECK(letters.selected() == "acf");
        CHECK(letters.hidden() == "BDE");
        letters.items.erase(1, 1);
        letters.view.removed(1);
        CHECK(letters.hidden() == "DE");
        if (keyed) {
            letters.view.replace(letters.items, "GEca");
            CHECK(letters.hidden() == "E");
        }
        letters.list.selection().clear_hidden();
        letters.view.filter_by({});
        CHECK(letters.selected() == (keyed ? "ca" : "acf"));
    }
}

TEST_CASE("an item with a key that leaves its slot is not counted, but returns selected") {
    Letters letters("abc", true, true);
    letters.pick('b');
    letters.items[1] = 'x';
    letters.view.changed(1);
    CHECK(letters.selected().empty());
    CHECK(letters.hidden().empty());
    letters.items += 'b';
    letters.view.inserted(3);
    CHECK(letters.selected() == "b");
}

TEST_CASE("a selected item whose key is 0 leaves with a reset, and no other takes its place") {
    Letters letters({'\0', 'b', 'c'}, true, true);
    letters.pick('\0');
    letters.items = "xbc";
    letters.view.reset(3);
    CHECK(letters.selected().empty());
    CHECK(letters.hidden().empty());
}

TEST_CASE("a selection tells its listeners once a frame, and only when its items differ") {
    Letters letters("aBcD", true, false);
    int changes = 0;
    const auto listening = letters.list.selection().subscribe([&] { ++changes; });
    const auto is_told = [&](CallbackRef<void()> action) {
        changes = 0;
        action();
        letters.list.advance(0.016);
        letters.list.advance(0.016);
        return changes;
    };
    Selection& selection = letters.list.selection();
    CHECK(is_told([&] { selection.clear(); }) == 0);
    CHECK(is_told([&] { selection.pick(0), selection.pick(1); }) == 1);
    CHECK(is_told([&] { selection.pick(1), selection.pick(2, Pick::focus_only); }) == 0);
    CHECK(is_told([&] { letters.view.sort_by_key([](auto i) { return ~i; }); }) == 0);
    CHECK(is_told([&] { letters.items += 'e', letters.view.inserted(4); }) == 0);
    CHECK(is_told([&] { letters.lower_only = true, letters.view.refilter(); }) == 1);
    CHECK(is_told([&] { letters.items.erase(1, 1), letters.view.removed(1); }) == 1);
}

}  // namespace
