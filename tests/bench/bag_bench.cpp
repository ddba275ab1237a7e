#include <tests/bench/bench.hpp>
#include <uikit/inventory/bag_view.hpp>
#include <uikit/save/save_game.hpp>

#include <algorithm>
#include <ctime>
#include <numeric>
#include <vector>

namespace {

constexpr std::uint32_t bag_entries = 1'000'000;

/// A million stacks of 1,000 items.
struct HugeBag {
    explicit HugeBag(std::uint32_t entries = bag_entries) {
        for (int item = 0; item < 1000; ++item) {
            UIKIT_ASSERT(catalog.add({.key = std::to_string(item), .stack_limit = 1'000'000}),
                         "the keys differ");
        }
        uikit::Random random(1);
        uikit::Trade trade = inventory.trade();
        for (std::uint32_t made = 0; made < entries; ++made) {
            const uikit::ItemId item = catalog.items()[random.below(catalog.size())];
            trade.add_stack(bag, item, random.between(500'000, 1'000'000));
        }
        UIKIT_ASSERT(trade.commit(), "the bag has no limits");
    }

    uikit::Catalog catalog;
    uikit::Inventory inventory{catalog};
    uikit::BagId bag = inventory.add_bag("bag");
};

/// One stack shrinks, in rows sorted by count. We pay for the whole trade. The baseline only edits
/// an array of counts, and sorts its rows again.
class BagChange : public bench::Contest {
public:
    BagChange() : rows_(bag_entries) {
        for (const uikit::Entry& entry : huge_.inventory[huge_.bag]) counts_.push_back(entry.count);
        std::iota(rows_.begin(), rows_.end(), 0);
        sort_again();
    }

    std::uint64_t ours() override {
        const auto slot = static_cast<uikit::Slot>(our_random_.below(bag_entries));
        const uikit::Entry& stack = *huge_.inventory[huge_.bag].at(slot);
        const uikit::EntryId id = stack.id;
        const uikit::Count used = our_random_.between(0, stack.count / 8);
        if (used > 0 && !huge_.inventory.trade().remove(id, used).commit()) return 0;
        return static_cast<std::uint64_t>(view_.row_of(id));
    }

    std::uint64_t baseline() override {
        const auto slot = static_cast<std::uint32_t>(their_random_.below(bag_entries));
        counts_[slot] -= their_random_.between(0, counts_[slot] / 8);
        sort_again();
        return static_cast<std::uint64_t>(std::find(rows_.begin(), rows_.end(), slot) -
                                          rows_.begin());
    }

private:
    static bool fewer(const uikit::Entry& a, const uikit::Entry& b) { return a.count < b.count; }

    // A merge sort, since rows that are nearly in order are its best case.
    void sort_again() {
        std::stable_sort(rows_.begin(), rows_.end(), [&](std::uint32_t a, std::uint32_t b) {
            return counts_[a] != counts_[b] ? counts_[a] < counts_[b] : a < b;
        });
    }

    HugeBag huge_;
    uikit::BagView view_{huge_.inventory, huge_.bag, {.less = fewer}};
    std::vector<uikit::Count> counts_;
    std::vector<std::uint32_t> rows_;
    uikit::Random our_random_{2};
    uikit::Random their_random_{2};
};

std::vector<bench::Figure> bag_memory() {
    const auto each = [](std::size_t from) {
        return static_cast<double>(bench::heap_bytes() - from) / bag_entries;
    };
    const std::size_t before_bag = bench::heap_bytes();
    const HugeBag huge;
    const double in_bag = each(before_bag);
    const std::size_t before_view = bench::heap_bytes();
    const uikit::BagView view(huge.inventory, huge.bag);
    const double in_view = each(before_view);
    return {{"memory per bag entry", in_bag, "bytes"},
            {"memory per entry in a bag view", in_view, "bytes"}};
}

/// In CPU time and with no disk, at two sizes, to show how it grows.
std::vector<bench::Figure> bag_save_times() {
    std::vector<bench::Figure> figures;
    for (const std::uint32_t entries : {bag_entries / 10, bag_entries}) {
        HugeBag full(entries);
        HugeBag empty(0);
        uikit::SaveGame saving;
        uikit::SaveGame loading;
        saving.add_section("bags", full.inventory.save_section());
        loading.add_section("bags", empty.inventory.save_section());
        std::clock_t start = std::clock();
        const auto lap = [&](const std::string& what) {
            const auto ticks = static_cast<double>(std::clock() - start);
            figures.push_back({what + std::to_string(entries) + " bag entries",
                               1000 * ticks / CLOCKS_PER_SEC, "ms"});
            start = std::clock();
        };
        const std::string text = *saving.to_bytes();
        lap("saving ");
        UIKIT_ASSERT(loading.parse(text), "a save loads");
        lap("loading ");
    }
    return figures;
}

/// Does something to an inventory whose catalog has `size` items, each of which takes a slot. It
/// calls `start` once it has set the bags up.
using BagWork = void (*)(uikit::Inventory& inventory, int size, uikit::CallbackRef<void()> start);

void add_chests_after_a_load(uikit::Inventory& inventory, int size,
                             uikit::CallbackRef<void()> start) {
    uikit::InventorySnapshot saved;
    for (int chest = 0; chest < size; ++chest) {
        saved.entries.push_back({.bag = std::to_string(chest), .item = "0", .count = 1});
    }
    start();
    UIKIT_ASSERT(inventory.restore(std::move(saved)), "the entries are valid");
    for (int chest = 0; chest < size; ++chest) inventory.add_bag(std::to_string(chest));
    UIKIT_ASSERT(inventory.kept_aside().empty(), "each chest took its entry");
}

void add_each_kind(uikit::Inventory& inventory, int size, uikit::CallbackRef<void()> start) {
    const uikit::BagId bag = inventory.add_bag("bag", {.slots = size, .weight = 1e9});
    start();
    for (const uikit::ItemId item : inventory.catalog().items()) {
        UIKIT_ASSERT(inventory.trade().add(bag, item).commit(), "each kind has a slot");
    }
}

void ask_a_full_bag(uikit::Inventory& inventory, int size, uikit::CallbackRef<void()> start) {
    add_each_kind(inventory, size, [] {});
    const uikit::BagId bag = inventory.find_bag("bag");
    start();
    for (const uikit::ItemId item : inventory.catalog().items()) {
        UIKIT_ASSERT(!inventory.trade().add(bag, item).dry_run(), "the bag is full");
    }
}

/// The CPU time of one step among 100,000 over that of one among 10,000. A scan would make it 10.
std::vector<bench::Figure> bag_growth() {
    const auto time_for_each = [](BagWork work, int size) {
        uikit::Catalog catalog;
        for (int item = 0; item < size; ++item) {
            UIKIT_ASSERT(catalog.add({.key = std::to_string(item), .stack_limit = 1, .weight = 1}),
                         "the keys differ");
        }
        uikit::Inventory inventory(catalog);
        std::clock_t start = 0;
        work(inventory, size, [&] { start = std::clock(); });
        return static_cast<double>(std::clock() - start) / size;
    };
    const auto growth = [&](const std::string& step, BagWork work) {
        return bench::Figure{step + ", at ten times the size",
                             time_for_each(work, 100'000) / time_for_each(work, 10'000), "times"};
    };
    return {growth("adding a chest after a load", add_chests_after_a_load),
            growth("adding a kind under a weight limit", add_each_kind),
            growth("a refused dry run on a full bag", ask_a_full_bag)};
}

const bench::Enter bag_growth_figures("bag_growth", bag_growth);
const bench::Enter bag_save_figures("bag_save", bag_save_times);
const bench::Enter bag_view_row({.name = "bag_view",
                                 .baseline = "sorting again",
                                 .target = 1000,
                                 .set_up = [] { return std::make_unique<BagChange>(); }});
const bench::Enter bag_memory_figures("bag_memory", bag_memory);

}  // namespace
