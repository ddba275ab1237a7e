#include <tests/bench/bench.hpp>
#include <uikit/inventory/bag_view.hpp>
#include <uikit/inventory/new_item_dots.hpp>

#include <algorithm>
#include <ctime>
#include <memory>
#include <numeric>
#include <string>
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

/// A million new stacks, and the bag screen that they go to: rows sorted by name, and dots.
class NewStacks : public bench::Contest {
protected:
    struct Screen {
        explicit Screen(const NewStacks& stacks)
            : inventory(stacks.catalog_),
              view(inventory, bag, {.less = uikit::by_item(stacks.catalog_, [&](auto a, auto b) {
                                        return stacks.ranks_[a.index] < stacks.ranks_[b.index];
                                    })}) {}

        uikit::Inventory inventory;
        uikit::BagId bag = inventory.add_bag("bag", {.marks_new = true});
        uikit::BagView view;
        uikit::RedDots dots;
        uikit::NewItemDots new_items{dots, "bag", inventory, bag};
    };

    NewStacks() {
        for (int item = 0; item < kinds; ++item) {
            UIKIT_ASSERT(catalog_.add({.key = std::to_string(item),
                                       .category = std::to_string(item % 8),
                                       .stack_limit = 99,
                                       .weight = 0.5}),
                         "the keys differ");
            ranks_.push_back(item * 617 % kinds);  // as if by name
        }
        uikit::Random random(1);
        for (std::uint32_t made = 0; made < bag_entries; ++made) {
            const uikit::ItemId item = catalog_.items()[random.below(kinds)];
            stacks_.emplace_back(item, random.between(1, 99));
        }
    }

    void fill(Screen& screen) const {
        uikit::Trade trade = screen.inventory.trade();
        for (const auto& [item, count] : stacks_) trade.add_stack(screen.bag, item, count);
        UIKIT_ASSERT(trade.commit(), "the bag has no limits");
        screen.dots.flush();
    }

    void fill(std::vector<uikit::Entry>& entries) const {
        entries.reserve(stacks_.size());
        for (const auto& [item, count] : stacks_) {
            const auto slot = static_cast<uikit::Slot>(entries.size());
            entries.push_back({.item = item, .count = count, .slot = slot, .is_new = true});
        }
        std::sort(entries.begin(), entries.end(), [&](const auto& a, const auto& b) {
            const int rank = ranks_[a.item.index];
            const int other = ranks_[b.item.index];
            return rank != other ? rank < other : a.slot < b.slot;
        });
    }

    /// Of every thousandth row.
    static std::uint64_t digest(const auto& rows) {
        std::uint64_t sum = 0;
        for (std::uint32_t row = 0; row < bag_entries; row += 1000) {
            const uikit::Entry& entry = rows[row];
            sum = sum * 31 + static_cast<std::uint64_t>(entry.slot + entry.count) +
                  (entry.is_new ? 1 : 0);
        }
        return sum;
    }

    std::unique_ptr<Screen> screen_;
    std::vector<uikit::Entry> entries_;

private:
    static constexpr int kinds = 1000;

    uikit::Catalog catalog_;
    std::vector<int> ranks_;
    std::vector<std::pair<uikit::ItemId, uikit::Count>> stacks_;
};

/// One trade, from its first step, into an empty bag. Both sides start with no memory.
class BagFill : public NewStacks {
public:
    void prepare_ours() override { screen_ = std::make_unique<Screen>(*this); }
    std::uint64_t ours() override {
        fill(*screen_);
        return digest(screen_->view);
    }

    void prepare_baseline() override { entries_ = std::vector<uikit::Entry>(); }
    std::uint64_t baseline() override {
        fill(entries_);
        return digest(entries_);
    }
};

class BagSeen : public NewStacks {
public:
    BagSeen() {
        screen_ = std::make_unique<Screen>(*this);
        fill(*screen_);
        all_new_ = *screen_->inventory.snapshot();
        fill(entries_);
    }

    void prepare_ours() override {
        UIKIT_ASSERT(screen_->inventory.restore(all_new_), "a snapshot is valid");
        screen_->dots.flush();
        UIKIT_ASSERT(screen_->dots.value(screen_->new_items.dot()) == bag_entries, "all are new");
    }
    std::uint64_t ours() override {
        screen_->inventory.mark_seen(screen_->bag);
        screen_->dots.flush();
        return digest(screen_->view) +
               static_cast<std::uint64_t>(screen_->dots.value(screen_->new_items.dot()));
    }

    void prepare_baseline() override {
        for (uikit::Entry& entry : entries_) entry.is_new = true;
    }
    std::uint64_t baseline() override {
        for (uikit::Entry& entry : entries_) entry.is_new = false;
        return digest(entries_);
    }

private:
    uikit::InventorySnapshot all_new_;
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
const bench::Enter bag_fill_row({.name = "bag_fill",
                                 .baseline = "a vector and std::sort",
                                 .target = 0.5,
                                 .prepares = true,
                                 .set_up = [] { return std::make_unique<BagFill>(); }});
const bench::Enter bag_seen_row({.name = "bag_seen",
                                 .baseline = "clearing a flag in a vector",
                                 .target = 0.2,
                                 .prepares = true,
                                 .set_up = [] { return std::make_unique<BagSeen>(); }});
const bench::Enter bag_view_row({.name = "bag_view",
                                 .baseline = "sorting again",
                                 .target = 1000,
                                 .set_up = [] { return std::make_unique<BagChange>(); }});
const bench::Enter bag_memory_figures("bag_memory", bag_memory);

}  // namespace
