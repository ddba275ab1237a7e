#include <tests/inventory/naive_bags.hpp>
#include <tests/inventory/village.hpp>
#include <uikit/save/save_game.hpp>

#include <map>
#include <set>

namespace {

using test::NaiveBag;
using uikit::Count;

class RandomPlay : test::Village {
public:
    RandomPlay() {
        add_bag("pack", 12, 100'000, "");
        add_bag("pouch", 3, 100'000, "");
        add_bag("mule", 8, 150, "");
        add_bag("bin", 4, 100'000, "material");
        save_.add_section("bags", inventory.save_section());
    }

    void run(int operations) {
        for (int operation = 1; operation <= operations; ++operation) {
            CAPTURE(operation);
            if (operation % 500 == 0) test::ok(save_.parse(test::ok(save_.to_bytes())));
            if (below(12) == 0) {
                move_up_to();
            } else if (below(24) == 0) {
                overflow();
            } else {
                trade();
            }
            REQUIRE(agrees());
            REQUIRE(conserves());
            REQUIRE(heard_everything());
        }
        CHECK(accepted_ > operations / 4);
        CHECK(reasons_.size() >= 5);
        CHECK(overflowed_ > operations / 200);
    }

private:
    /// One trade, as the inventory and as the model see it.
    struct Draft {
        uikit::Trade trade;
        std::vector<NaiveBag> bags;
        std::map<uikit::ItemId, Count> ledger;
        std::set<std::pair<std::size_t, uikit::ItemId>> drawn_on{};
        bool splits = false;
    };

    void add_bag(const char* name, int slots, int tenths, const std::string& category) {
        uikit::BagOptions options{.slots = slots, .weight = tenths / 10.0, .marks_new = slots > 5};
        if (!category.empty()) options.categories = {category};
        ids_.push_back(inventory.add_bag(name, std::move(options)));
        model_.push_back({&catalog, static_cast<std::size_t>(slots), tenths, category});
    }

    std::size_t below(std::size_t bound) { return static_cast<std::size_t>(random_.below(bound)); }
    uikit::ItemId any_item() { return catalog.items()[below(catalog.size())]; }
    Count any_count(uikit::ItemId item) {
        return random_.between(1, item == sword ? 2 : below(2) == 0 ? 6 : 45);
    }
    std::int64_t any_tag() { return below(2) == 0 ? 0 : random_.between(1, 3); }
    static uikit::SharedProperties tagged(std::int64_t tag) {
        return tag == 0 ? uikit::SharedProperties() : uikit::SharedProperties{{"tag", tag}};
    }
    static std::int64_t tag_of(const uikit::Entry& held) { return held.properties->integer("tag"); }
    static uikit::StackChoice choosing(NaiveBag::Choice choice) {
        uikit::StackChoice stacks;
        if (choice.least_tag > 0) {
            stacks.filter = [choice](const auto& held) { return tag_of(held) >= choice.least_tag; };
        }
        if (choice.highest_first) {
            stacks.less = [](const auto& a, const auto& b) { return tag_of(a) > tag_of(b); };
        }
        return stacks;
    }
    static bool settle_all(std::vector<NaiveBag>& bags, bool may_merge = true) {
        return std::all_of(bags.begin(), bags.end(),
                           [&](NaiveBag& bag) { return bag.settle(may_merge); });
    }

    bool step_on_entry(Draft& draft) {
        const std::size_t from = below(4);
        const std::size_t to = below(4);
        const std::size_t slot = below(model_[from].slots);
        const uikit::Entry* held = inventory[ids_[from]].at(static_cast<uikit::Slot>(slot));
        if (held == nullptr) return true;
        NaiveBag::Cell& cell = draft.bags[from].cells[slot];
        const Count count = below(2) == 0 ? cell.count : random_.between(1, cell.count + 1);
        switch (below(5)) {
            case 4:
                cell.tag = any_tag();
                draft.trade.set_properties(held->id, tagged(cell.tag));
                return true;
            case 0: {
                const std::size_t target = below(model_[to].slots);
                draft.trade.place(held->id, ids_[to], static_cast<uikit::Slot>(target), count);
                return draft.bags[to].drop(cell, count, draft.bags[to].cells[target]);
            }
            case 1:
                draft.trade.split(held->id, count);
                draft.splits = true;
                if (count >= cell.count) return false;
                draft.bags[from].first_free() = NaiveBag::take_from(cell, count);
                return true;
            case 2:
                draft.trade.move(held->id, ids_[to], count);
                if (count > cell.count) return false;
                if (from != to) draft.bags[to].add(NaiveBag::take_from(cell, count));
                return true;
            default:
                draft.trade.remove(held->id, count);
                if (count > cell.count) return false;
                draft.ledger[cell.item] -= count;
                NaiveBag::take_from(cell, count);
                return true;
        }
    }

    bool step_on_item(Draft& draft) {
        const std::size_t from = below(4);
        const std::size_t to = below(4);
        const uikit::ItemId item = any_item();
        const Count count = any_count(item);
        const std::int64_t tag = any_tag();
        const NaiveBag::Choice choice{below(3) == 0 ? tag : 0, below(3) == 0};
        const std::size_t kind = below(21);
        if (kind < 6) {
            draft.trade.add(ids_[to], item, count, tagged(tag));
            draft.bags[to].add({item, count, tag});
            draft.ledger[item] += count;
        } else if (kind == 6) {
            draft.trade.add_instance(ids_[to], item, tagged(tag));
            draft.bags[to].add({item, 1, tag, true});
            ++draft.ledger[item];
        } else if (kind == 20) {
            draft.trade.clear(ids_[from], choosing({3, false}));
            for (NaiveBag::Cell& cell : draft.bags[from].cells) {
                if (cell.tag < 3) continue;
                draft.ledger[cell.item] -= cell.count;
                cell = {};
            }
        } else if (kind == 7) {
            draft.trade.tidy(ids_[to]);
            draft.bags[to].tidy();
        } else if (kind < 14) {
            draft.trade.remove(ids_[from], item, count, choosing(choice));
            draft.ledger[item] -= count;
            draft.drawn_on.emplace(from, item);
            return draft.bags[from].take(item, count, nullptr, choice);
        } else if (!draft.drawn_on.contains({to, item})) {  // the model never reorders steps
            draft.trade.move(ids_[from], ids_[to], item, count, choosing(choice));
            draft.drawn_on.emplace(from, item);
            return draft.bags[from].take(item, count, &draft.bags[to], choice);
        }
        return true;
    }

    void trade() {
        Draft draft{inventory.trade(), model_, ledger_};
        bool allowed = below(2) == 0 ? step_on_entry(draft) : step_on_item(draft);
        while (below(3) == 0) allowed = step_on_item(draft) && allowed;
        allowed = allowed && settle_all(draft.bags, !draft.splits);

        events = 0;
        if (below(4) == 0) REQUIRE(static_cast<bool>(draft.trade.dry_run()) == allowed);
        const auto done = draft.trade.commit();
        REQUIRE(static_cast<bool>(done) == allowed);
        REQUIRE(events <= (allowed ? 1 : 0));
        if (done) {
            model_ = draft.bags;
            ledger_ = draft.ledger;
            ++accepted_;
        } else {
            reasons_.insert(done.error().reason);
            REQUIRE(done.error().missing() > 0);
        }
    }

    void overflow() {
        const std::size_t first = below(4);
        const std::size_t second = (first + 1 + below(3)) % 4;
        const uikit::ItemId item = any_item();
        const NaiveBag::Cell loot{item, any_count(item), any_tag()};
        const auto done = inventory.trade()
                              .add(ids_[first], item, loot.count, tagged(loot.tag))
                              .overflow(ids_[first], ids_[second])
                              .commit();
        auto bags = model_;
        const NaiveBag::Cell excess = bags[first].add_what_fits(loot);
        REQUIRE(static_cast<bool>(done) == (bags[second].add_what_fits(excess).count == 0));
        if (!done) return;
        REQUIRE(done.arrived(ids_[first], item) == loot.count - excess.count);
        REQUIRE(done.arrived(ids_[second], item) == excess.count);
        model_ = bags;
        ledger_[item] += loot.count;
        overflowed_ += excess.count > 0 ? 1 : 0;
    }

    void move_up_to() {
        const std::size_t from = below(4);
        const std::size_t to = (from + 1 + below(3)) % 4;
        const uikit::ItemId item = any_item();
        Count count = any_count(item);
        const auto moved = inventory.move_up_to(ids_[from], ids_[to], item, count);
        for (count = std::min(count, model_[from].count(item)); count > 0; --count) {
            auto bags = model_;
            if (!bags[from].take(item, count, &bags[to]) || !settle_all(bags)) continue;
            model_ = bags;
            break;
        }
        REQUIRE((moved ? *moved : 0) == count);
    }

    [[nodiscard]] bool agrees() const {
        for (std::size_t index = 0; index < ids_.size(); ++index) {
            const uikit::Bag& bag = inventory[ids_[index]];
            std::vector<NaiveBag::Cell> cells(model_[index].slots);
            Count marked = 0;
            for (const uikit::Entry& held : bag) {
                cells.at(static_cast<std::size_t>(held.slot)) = {held.item, held.count,
                                                                 tag_of(held), held.is_unique};
                marked += held.is_new ? 1 : 0;
            }
            if (cells != model_[index].cells || marked != bag.new_count()) return false;
        }
        return true;
    }

    bool conserves() {
        return std::all_of(catalog.items().begin(), catalog.items().end(), [&](uikit::ItemId item) {
            Count held = 0;
            for (const uikit::BagId bag : ids_) held += inventory[bag].count(item);
            return held == ledger_[item] && held == inventory.total(item) && held == heard_[item];
        });
    }

    void hear(const uikit::ChangeSet& changes) {
        for (const auto& [before, after] : changes.entries) {
            if (before) {
                REQUIRE((shadow_.at(before.id) == before));
                shadow_.erase(before.id);
            }
            if (after) REQUIRE(shadow_.emplace(after.id, after).second);
        }
        for (const uikit::ItemChange& change : changes.items) heard_[change.item] += change.change;
    }

    /// The change sets alone rebuild every bag.
    [[nodiscard]] bool heard_everything() const {
        std::ptrdiff_t entries = 0;
        for (const uikit::BagId bag : ids_) entries += inventory[bag].size();
        return entries == std::ssize(shadow_) &&
               std::all_of(shadow_.begin(), shadow_.end(), [&](const auto& known) {
                   return inventory.find(known.first) &&
                          *inventory.find(known.first) == known.second;
               });
    }

    uikit::Random random_{2026};
    uikit::SaveGame save_;
    std::vector<uikit::BagId> ids_;
    std::vector<NaiveBag> model_;
    std::map<uikit::ItemId, Count> ledger_;
    std::map<uikit::ItemId, Count> heard_;
    std::map<uikit::EntryId, uikit::Entry> shadow_;
    uikit::Subscription hearing_ =
        inventory.subscribe([this](const uikit::ChangeSet& changes) { hear(changes); });
    std::set<test::Reason> reasons_;
    int overflowed_ = 0;
    int accepted_ = 0;
};

}  // namespace

TEST_CASE("random operations conserve every item and agree with a naive model") {
    RandomPlay().run(10'000);
}

TEST_CASE("a million random operations agree with a naive model" * doctest::test_suite("soak")) {
    RandomPlay().run(1'000'000);
}
