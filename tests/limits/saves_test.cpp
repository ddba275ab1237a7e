#include <tests/limits/capped.hpp>
#include <uikit/core/message.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/save/save_game.hpp>

namespace {

using test::Containing;
using test::mib;
using uikit::SaveWriter;
using uikit::detail::concat;

struct Saves : test::Capped {
    static constexpr std::uint64_t peak = 4096;
    static constexpr int chests = 100;

    /// How much ore the bags hold and how many notes there are, or the refusal.
    [[nodiscard]] std::string load(const std::string& path, std::uint64_t cap = peak) const {
        return call(cap, [&] {
            uikit::Catalog catalog;
            const uikit::ItemId ore = *catalog.add({.key = "ore", .stack_limit = 1});
            uikit::Inventory inventory(catalog);
            for (int i = 0; i < chests; ++i) inventory.add_bag(concat("chest ", i));
            uikit::SaveGame save;
            save.add_section("bags", inventory.save_section());
            const auto loaded = save.load(path);
            if (!loaded) return test::outcome(loaded);
            return concat(inventory.total(ore), " ore, ", loaded->notes.size(), " notes");
        });
    }

    /// Writes a whole save with these bags.
    [[nodiscard]] std::string write_bags(const uikit::Callback<void(SaveWriter)>& fill) const {
        return call(peak, [&] {
            std::remove(path().c_str());
            uikit::SaveGame save;
            save.add_section("bags", {.write = [&](SaveWriter out) { fill(out["bags"]); },
                                      .read = [](uikit::SaveReader) { return [] {}; }});
            return test::outcome(save.write(path()));
        });
    }
    [[nodiscard]] std::string path() const { return folder.path("whole"); }
};

void add_entry(SaveWriter bag, int slot, std::string_view item, std::int64_t count = 1) {
    const SaveWriter entry = bag.append();
    entry.append() = slot;
    entry.append() = item;
    entry.append() = count;
}

}  // namespace

TEST_CASE_FIXTURE(Saves, "far slots and huge counts in a small save take little memory") {
    for (const int slot : {uikit::max_slots - 1, 1'000'000}) {
        const auto ore_in_each_chest = [slot](SaveWriter bags) {
            for (int i = 0; i < chests; ++i) add_entry(bags[concat("chest ", i)], slot, "ore");
        };
        CHECK(write_bags(ore_in_each_chest) == "ok");
        CHECK(load(path(), 128) == "100 ore, 0 notes");
    }
    CHECK(write_bags([](SaveWriter bags) { add_entry(bags["chest 0"], 0, "ore", INT64_MAX); }) ==
          "ok");
    CHECK(load(path(), 128) == "65538 ore, 1 notes");
}

TEST_CASE_FIXTURE(Saves, "a bag's name and the notes on it do not multiply with its entries") {
    const auto unknown_items = [](std::size_t name_size) {
        return [name_size](SaveWriter bags) {
            const SaveWriter bag = bags[std::string(name_size, 'x')];
            for (int i = 0; i < 2000; ++i) add_entry(bag, i, concat("item ", i));
        };
    };
    CHECK(write_bags(unknown_items(mib)) == "ok");
    CHECK(load(path(), 128) == Containing{"names are over the limit of 268435456 bytes"});
    CHECK(write_bags(unknown_items(1)) == "ok");
    CHECK(load(path(), 128) == "0 ore, 1001 notes");
}

TEST_SUITE("soak") {
    TEST_CASE_FIXTURE(Saves, "a save's size and values stop at their limits") {
        const Containing parsed{"this is not a save"};
        const Containing too_many{"limit of 16777216 values"};
        CHECK(load(write("s", {"\"", {"x", 256 * mib - 2}, "\""})) == parsed);
        CHECK(load(write("s", {{" ", 256 * mib + 1}})) == Containing{"limit of 268435456 bytes"});
        CHECK(load(endless_file()) == Containing{"this is a device or a pipe"});
        CHECK(load(write("s", {"{", {R"("$":"",)", 16 * mib - 1}, R"("":0})"})) == parsed);
        CHECK(load(write("s", {"[", {"0,", 16 * mib}, "0]"})) == too_many);
        CHECK(load(write("s", {{"[", 16 * mib}, {"]", 16 * mib}})) == parsed);
        CHECK(load(write("s", {{"[", 256 * mib}})) == too_many);
    }

    TEST_CASE_FIXTURE(Saves, "the most entries that can be saved load again") {
        const auto entries = [](int count) {
            return [count](SaveWriter bags) {
                const SaveWriter bag = bags["chest 0"];
                for (int i = 0; i < count; ++i) add_entry(bag, i, "ore");
            };
        };
        CHECK(write_bags(entries(4'194'304)) == Containing{"limit of 16777216 values"});
        CHECK(write_bags(entries(4'194'300)) == "ok");
        CHECK(load(path()) == "4194300 ore, 0 notes");
    }
}
