// The inventory's section of a save, version 1:
//
//     {"seed": 7, "done": ["battle 12"], "bags": {"player": [[slot, "item", count, extras], ...]},
//      "kept": {"player": [...]}}
//
// `extras` is there only when needed: {"new": true, "instance": true, "properties": {...}}.

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/saved_entries.hpp>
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

void write_inventory(const detail::InventoryState& inventory, SaveWriter out) {
    UIKIT_ASSERT(!inventory.busy, "Inventory: a rule, filter or order must not save the game");
    out["seed"] = inventory.seed;
    for (const std::string& key : inventory.once_keys) out["done"].append() = key;
    // An empty bag is listed too: a shop that was bought out must not be stocked again.
    for (const std::string& name : inventory.unclaimed_bags) out["bags"][name].make_list();
    for (const auto& [name, bag] : inventory.by_name) {
        if (!bag->options->saved || bag->server_owned) continue;
        const SaveWriter entries = out["bags"][name];
        entries.make_list();
        for (const Entry& entry : *bag) {
            write_entry(entries.append(), entry, inventory.catalog[entry.item].key);
        }
    }
    for (const KeptEntry& entry : inventory.kept_aside) {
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

void apply_inventory(detail::InventoryState& inventory, SavedInventory& saved, SaveReader in) {
    if (!inventory.expect_idle()) return;
    inventory.seed = saved.seed;
    inventory.once_keys = std::move(saved.done);

    detail::Transaction transaction(inventory, ChangeSet::Cause::load);
    for (const auto& [name, bag] : inventory.by_name) {
        if (bag->server_owned) continue;
        const bool planned = inventory.plans.contains(name);
        const bool in_save = saved.bags.contains(name);
        transaction.clear(
            *bag);  // even one that is not saved, or what was moved there would double
        if (!planned || in_save) continue;
        // As if it had never been opened. Stock that does not fit was never the player's to lose.
        for (auto [item, count] : inventory.first_stock(name, inventory.plans.at(name))) {
            count = std::min({count, bag->room_for(item), unlimited - inventory.total(item)});
            if (count > 0) transaction.add_to_stacks(*bag, item, count, bag->options->marks_new);
        }
    }
    inventory.unclaimed_bags.clear();
    for (const std::string& name : saved.bags) {
        if (inventory.find(name) != nullptr) continue;
        if (const auto plan = inventory.plans.find(name); plan != inventory.plans.end()) {
            inventory.make_bag(name, plan->second.options);
        } else {
            inventory.unclaimed_bags.insert(name);
        }
    }

    // What was in the bags goes first, so that nothing returning can push it out.
    detail::put_back(inventory, transaction, saved.entries, std::nullopt);
    detail::put_back(inventory, transaction, saved.kept, std::nullopt);
    inventory.kept_aside = std::move(saved.entries);
    inventory.kept_aside.insert(inventory.kept_aside.end(),
                                std::make_move_iterator(saved.kept.begin()),
                                std::make_move_iterator(saved.kept.end()));
    note_kept(inventory.kept_aside, in);
    transaction.commit();
}

}  // namespace

SaveSection Inventory::save_section() {
    detail::InventoryState* inventory = state_.get();
    return {.write = [inventory](SaveWriter out) { write_inventory(*inventory, out); },
            .read =
                [inventory](SaveReader in) {
                    return [inventory, in, saved = read_inventory(in, inventory->seed)]() mutable {
                        apply_inventory(*inventory, saved, in);
                    };
                }};
}

}  // namespace uikit
