// The inventory's section of a save, version 2:
//
//     {"seed": 7, "done": ["battle 12"], "bags": {"player": [[slot, "item", count, extras], ...]},
//      "kept": {"player": [...]},
//      "marks": [{"bag": "pack", "account": "ada", "stacks": [[uid, fingerprint, count, new],
//      ...]}]}
//
// `extras` is there only when needed: {"new": true, "instance": true, "properties": {...}}.
// Version 1 has no "marks", and "properties" only on an instance, so it reads as it is.

#include <uikit/core/message.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/save/section.hpp>

#include <algorithm>
#include <map>
#include <tuple>

namespace uikit {
namespace {

/// A save spells a bag's name once, and each `KeptEntry` has a copy of it.
constexpr std::uint64_t max_bag_name_bytes = 256U << 20U;

constexpr const char* inventory_is_gone = "this section's Inventory has been destroyed";

void write_entry(SaveWriter out, const KeptEntry& entry) {
    out.append() = entry.slot;
    out.append() = entry.item;
    out.append() = entry.count;
    if (!entry.is_new && !entry.is_unique && !entry.properties) return;
    const SaveWriter extras = out.append();
    if (entry.is_new) extras["new"] = true;
    if (entry.is_unique) extras["instance"] = true;
    for (const Properties::Property& property : *entry.properties) {
        std::visit([&](const auto& value) { extras["properties"][property.name] = value; },
                   property.value);
    }
}

void write_marks(SaveWriter out, const ServerMarks& marks) {
    out["bag"] = marks.bag;
    out["account"] = marks.account;
    for (const ServerMarks::Stack& stack : marks.stacks) {
        const SaveWriter row = out["stacks"].append();
        row.append() = stack.uid;
        row.append() = stack.fingerprint;
        row.append() = stack.count;
        row.append() = stack.is_new;
    }
}

void write_inventory(const Inventory* inventory, SaveWriter out) {
    const auto snapshot = inventory ? inventory->snapshot() : Error(inventory_is_gone);
    if (!snapshot) {
        UIKIT_MISTAKE("Inventory::save_section: " + snapshot.error().message());
        out.refuse(snapshot.error().message());  // rather than save the player's bags as empty
        return;
    }
    if (snapshot->seed) out["seed"] = *snapshot->seed;
    for (const std::string& key : snapshot->once_keys) out["done"].append() = key;
    for (const std::string& name : snapshot->bags) out["bags"][name].make_list();
    for (const KeptEntry& entry : snapshot->entries) {
        write_entry(out["bags"][entry.bag].append(), entry);
    }
    for (const KeptEntry& entry : snapshot->kept_aside) {
        write_entry(out["kept"][entry.bag].append(), entry);
    }
    for (const ServerMarks& marks : snapshot->server_marks)
        write_marks(out["marks"].append(), marks);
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
        Properties properties;
        extras["properties"].each_member([&](std::string_view name, SaveReader value) {
            properties.set(name, read_property(value));
        });
        KeptEntry entry{.bag = std::string(bag),
                        .item = std::string(in.at(1).text()),
                        .count = in.at(2).integer(),
                        .slot = in.at(0).integer<Slot>(),
                        .is_new = extras["new"].boolean(),
                        .properties = std::move(properties),
                        .is_unique = extras["instance"].boolean()};
        if (entry.slot < 0 || entry.item.empty() || entry.count < 1) {
            in.refuse("an entry needs a slot from 0, an item and a count from 1");
        }
        entries.push_back(std::move(entry));
    }
}

ServerMarks read_marks(SaveReader in) {
    ServerMarks marks{std::string(in["bag"].text()), std::string(in["account"].text())};
    const SaveReader stacks = in["stacks"];
    for (std::size_t index = 0; index < stacks.size(); ++index) {
        const SaveReader row = stacks.at(index);
        marks.stacks.push_back({row.at(0).integer<std::uint64_t>(),
                                row.at(1).integer<std::uint64_t>(), row.at(2).integer(),
                                row.at(3).boolean()});
    }
    return marks;
}

InventorySnapshot read_inventory(SaveReader in) {
    InventorySnapshot saved;
    if (in["seed"]) saved.seed = in["seed"].integer<std::uint64_t>();
    const SaveReader done = in["done"];
    for (std::size_t index = 0; index < done.size(); ++index) {
        saved.once_keys.emplace(done.at(index).text());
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
        [&](std::string_view bag, SaveReader list) { read_bag(bag, list, saved.kept_aside); });
    for (std::size_t index = 0; index < in["marks"].size(); ++index) {
        saved.server_marks.push_back(read_marks(in["marks"].at(index)));
    }
    return saved;
}

const char* why_kept_aside(KeptEntry::Reason reason) {
    switch (reason) {
        case KeptEntry::Reason::unknown_item: return "the tables do not define the item";
        case KeptEntry::Reason::unknown_bag: return "the game has no such bag";
        case KeptEntry::Reason::server_owned: return "a server owns the bag";
        case KeptEntry::Reason::does_not_fit: break;
    }
    return "they no longer fit";
}

/// Tells of items that are not where the player would look: one note for each bag and item.
void note_misplaced_items(const Inventory& inventory, SaveReader in) {
    std::map<std::tuple<std::string_view, std::string_view, KeptEntry::Reason>, Count> totals;
    for (const KeptEntry& entry : inventory.kept_aside()) {
        Count& total = totals[{entry.bag, entry.item, entry.reason}];
        total += std::min(entry.count, unlimited - total);
    }
    const auto note = [&](Count count, std::string_view item, std::string_view bag, auto... rest) {
        in.note(detail::concat(count, " of ", detail::in_quotes(item), " in bag ",
                               detail::in_quotes(bag), rest...));
    };
    for (const auto& [what, total] : totals) {
        const auto [bag, item, reason] = what;
        note(total, item, bag, " kept aside: ", why_kept_aside(reason));
    }
    for (const BagId id : inventory.bags()) {
        const Bag& bag = inventory[id];
        if (bag.saved() || !in["bags"][bag.name()]) continue;
        for (const Entry& entry : bag) {
            if (bag.find(entry.item) != &entry) continue;
            note(bag.count(entry.item), inventory.catalog()[entry.item].key, bag.name(),
                 " came back: the bag is not saved, but they are the player's");
        }
    }
}

/// Refuses while no section has been applied, since applying one cannot fail.
void check_can_load(Inventory* inventory, SaveReader in) {
    if (inventory == nullptr) {
        in.refuse(inventory_is_gone);
    } else if (const auto idle = inventory->trade().commit(); !idle) {
        in.refuse(idle.error().message());
    }
}

}  // namespace

SaveSection Inventory::save_section() {
    const detail::InventoryRef inventory(*this);
    const auto read = [inventory](SaveReader in) {
        check_can_load(inventory.get(), in);
        return [inventory, in, snapshot = read_inventory(in)]() mutable {
            // The game's code runs in between, and may destroy the inventory.
            if (inventory.get() && inventory.get()->restore(std::move(snapshot), false) &&
                inventory.get()) {
                note_misplaced_items(*inventory.get(), in);
            }
        };
    };
    return {.version = 2,
            .write = [inventory](SaveWriter out) { write_inventory(inventory.get(), out); },
            .read = read,
            .after_load =
                [inventory] {
                    if (inventory.get()) inventory.get()->notify_listeners();
                }};
}

}  // namespace uikit
