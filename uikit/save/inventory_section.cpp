// The inventory's section of a save, version 1:
//
//     {"seed": 7, "done": ["battle 12"], "bags": {"player": [[slot, "item", count, extras], ...]},
//      "kept": {"player": [...]}}
//
// `extras` is there only when needed: {"new": true, "instance": true, "properties": {...}}.

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/kept.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/save/section.hpp>

#include <algorithm>
#include <iterator>
#include <tuple>

namespace uikit {
namespace {

/// A save spells a bag's name once, and each `KeptEntry` has a copy of it.
constexpr std::uint64_t max_bag_name_bytes = 256U << 20U;

struct SavedInventory {
    std::uint64_t seed = 0;
    std::set<std::string, std::less<>> done{};
    std::set<std::string, std::less<>> bags{};
    std::vector<KeptEntry> entries{};
    std::vector<KeptEntry> kept{};
};

/// `entry` is an `Entry` or a `KeptEntry`.
void write_entry(SaveWriter out, const auto& entry, std::string_view key) {
    out.append() = entry.slot;
    out.append() = key;
    out.append() = entry.count;
    if (!entry.is_new && !entry.properties) return;
    const SaveWriter extras = out.append();
    if (entry.is_new) extras["new"] = true;
    if (!entry.properties) return;
    extras["instance"] = true;
    for (const Properties::Property& property : *entry.properties) {
        std::visit([&](const auto& value) { extras["properties"][property.name] = value; },
                   property.value);
    }
}

void write_inventory(const detail::Store& store, SaveWriter out) {
    UIKIT_ASSERT(!store.busy, "Inventory: a rule, filter or order must not save the game");
    out["seed"] = store.seed;
    for (const std::string& key : store.done) out["done"].append() = key;
    // An empty bag is listed too: a shop that was bought out must not be stocked again.
    for (const std::string& name : store.kept_bags) out["bags"][name].make_list();
    for (const auto& [name, bag] : store.by_name) {
        if (!bag->options->saved || bag->server_owned) continue;
        const SaveWriter entries = out["bags"][name];
        entries.make_list();
        for (const Entry& entry : *bag) {
            write_entry(entries.append(), entry, store.catalog[entry.item].key);
        }
    }
    for (const KeptEntry& entry : store.kept) {
        write_entry(out["kept"][entry.bag].append(), entry, entry.item);
    }
}

Properties::Value read_property(SaveReader in) {
    switch (in.kind()) {
        case SaveReader::Kind::boolean: return in.boolean();
        case SaveReader::Kind::integer: return in.integer();
        case SaveReader::Kind::number: return in.number();
        default: return std::string(in.text());
    }
}

void read_entries(std::string_view bag, SaveReader list, std::vector<KeptEntry>& entries) {
    for (std::size_t index = 0; index < list.size(); ++index) {
        const SaveReader in = list.at(index);
        const SaveReader extras = in.at(3);
        KeptEntry entry{.bag = std::string(bag),
                        .item = std::string(in.at(1).text()),
                        .count = in.at(2).integer(),
                        .slot = in.at(0).integer<Slot>(),
                        .is_new = extras["new"].boolean()};
        if (extras["instance"].boolean()) {
            Properties properties;
            extras["properties"].each_member([&](std::string_view name, SaveReader value) {
                properties.set(name, read_property(value));
            });
            entry.properties = std::make_shared<const Properties>(std::move(properties));
        }
        if (entry.slot < 0 || entry.item.empty() || entry.count < 1) {
            in.refuse("an entry needs a slot from 0, an item and a count from 1");
        }
        entries.push_back(std::move(entry));
    }
}

SavedInventory read_inventory(SaveReader in, std::uint64_t present_seed) {
    SavedInventory saved{.seed = in["seed"].integer<std::uint64_t>(present_seed)};
    const SaveReader done = in["done"];
    for (std::size_t index = 0; index < done.size(); ++index) {
        saved.done.emplace(done.at(index).text());
    }
    std::uint64_t name_bytes = 0;
    const auto read_bag = [&](std::string_view bag, SaveReader list, auto& entries) {
        name_bytes += std::uint64_t{bag.size()} * list.size();
        if (name_bytes <= max_bag_name_bytes) return read_entries(bag, list, entries);
        in.refuse(
            detail::concat("counted once for each entry, the bags' names are over the limit of ",
                           max_bag_name_bytes, " bytes"));
    };
    in["bags"].each_member([&](std::string_view bag, SaveReader list) {
        saved.bags.emplace(bag);
        read_bag(bag, list, saved.entries);
    });
    in["kept"].each_member(
        [&](std::string_view bag, SaveReader list) { read_bag(bag, list, saved.kept); });
    return saved;
}

/// One note for each bag and item, however many entries that is.
void note_kept(const std::vector<KeptEntry>& kept, SaveReader in) {
    std::map<std::tuple<std::string_view, std::string_view, KeptEntry::Reason>, Count> totals;
    for (const KeptEntry& entry : kept) {
        Count& total = totals[{entry.bag, entry.item, entry.reason}];
        total = detail::capped_sum(total, entry.count);
    }
    for (const auto& [what, total] : totals) {
        const auto [bag, item, reason] = what;
        const char* why = "they no longer fit";
        if (reason == KeptEntry::Reason::unknown_item) why = "the tables do not define the item";
        if (reason == KeptEntry::Reason::unknown_bag) why = "the game has no such bag";
        in.note(detail::concat(total, " of ", detail::in_quotes(item), " in bag ",
                               detail::in_quotes(bag), " kept aside: ", why));
    }
}

void apply_inventory(detail::Store& store, SavedInventory& saved, SaveReader in) {
    if (!store.expect_idle()) return;
    store.seed = saved.seed;
    store.done = std::move(saved.done);

    detail::Transaction transaction(store, ChangeSet::Cause::load);
    for (const auto& [name, bag] : store.by_name) {
        if (bag->server_owned) continue;
        const bool planned = store.plans.contains(name);
        const bool in_save = saved.bags.contains(name);
        transaction.clear(
            *bag);  // even one that is not saved, or what was moved there would double
        if (!planned || in_save) continue;
        // As if it had never been opened. Stock that does not fit was never the player's to lose.
        for (auto [item, count] : store.first_stock(name, store.plans.at(name))) {
            count = std::min({count, bag->room_for(item), unlimited - store.total(item)});
            if (count > 0) transaction.pour(*bag, item, count, bag->options->marks_new);
        }
    }
    store.kept_bags.clear();
    for (const std::string& name : saved.bags) {
        if (store.find(name) != nullptr) continue;
        if (const auto plan = store.plans.find(name); plan != store.plans.end()) {
            store.make_bag(name, plan->second.options);
        } else {
            store.kept_bags.insert(name);
        }
    }

    // What was in the bags goes first, so that nothing returning can push it out.
    detail::put_back(store, transaction, saved.entries, std::nullopt);
    detail::put_back(store, transaction, saved.kept, std::nullopt);
    store.kept = std::move(saved.entries);
    store.kept.insert(store.kept.end(), std::make_move_iterator(saved.kept.begin()),
                      std::make_move_iterator(saved.kept.end()));
    note_kept(store.kept, in);
    transaction.commit();
}

}  // namespace

SaveSection Inventory::save_section() {
    detail::Store* store = store_.get();
    return {.write = [store](SaveWriter out) { write_inventory(*store, out); },
            .read =
                [store](SaveReader in) {
                    return [store, in, saved = read_inventory(in, store->seed)]() mutable {
                        apply_inventory(*store, saved, in);
                    };
                }};
}

}  // namespace uikit
