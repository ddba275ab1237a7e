// The inventory's section of a save, version 2:
//
//     {"seed": 7, "done": ["battle 12"], "bags": {"player": [[slot, "item", count, extras], ...]},
//      "kept": {"player": [...]}, "left_out": {"cursor": [...]},
//      "marks": [{"bag": "pack", "account": "ada", "stacks": [[uid, fingerprint, count, new],
//      ...]}]}
//
// `extras` is there only when needed: {"new": true, "instance": true, "properties": {...}}.
// Version 1 has no "marks", and "properties" only on an instance, so it reads as it is.

#include <uikit/core/message.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/inventory/saved_bags.hpp>
#include <uikit/save/detail/deferred_apply.hpp>
#include <uikit/save/detail/encoder.hpp>
#include <uikit/save/section.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <span>

namespace uikit {
namespace {

using detail::InventoryCapture;
using detail::InventoryLoad;
using detail::SavedStack;

/// A save spells a bag's name once, and each `KeptEntry` has a copy of it.
constexpr std::uint64_t max_bag_name_bytes = 256U << 20U;

constexpr const char* inventory_is_gone = "this section's Inventory has been destroyed";

void write_stack(SaveWriter out, const SavedStack& stack) {
    out.append() = stack.slot;
    out.append() = stack.item;
    out.append() = stack.count;
    if (!stack.is_new && !stack.is_unique && !stack.properties) return;
    const SaveWriter extras = out.append();
    if (stack.is_new) extras["new"] = true;
    if (stack.is_unique) extras["instance"] = true;
    for (const Properties::Property& property : *stack.properties) {
        std::visit([&](const auto& value) { extras["properties"][property.name] = value; },
                   property.value);
    }
}

/// Encodes what `write_stack` writes. Few of a huge bag's stacks have properties.
void encode_stack(detail::SaveEncoder& out, const SavedStack& stack) {
    if (stack.properties) return out.written_by([&](SaveWriter row) { write_stack(row, stack); });
    const std::size_t extras = (stack.is_new ? 1U : 0U) + (stack.is_unique ? 1U : 0U);
    out.begin_list(extras > 0 ? 4 : 3);
    out.whole(stack.slot);
    out.text(stack.item);
    out.whole(stack.count);
    if (extras > 0) {
        out.begin_object(extras);
        for (const auto& [key, is_set] :
             {std::pair("instance", stack.is_unique), {"new", stack.is_new}}) {
            if (!is_set) continue;
            out.key(key);
            out.flag(true);
        }
        out.end_object();
    }
    out.end_list();
}

/// Writes a list of the `size` stacks that `each` visits. `each` must own them.
template <class Each>
void write_stacks(SaveWriter out, std::size_t size, const Each& each) {
    const auto write = [each](SaveWriter list) {
        list.make_list();
        each([&](const SavedStack& stack) { write_stack(list.append(), stack); });
    };
    const auto encode = [each, size](detail::SaveEncoder& encoder) {
        constexpr std::size_t usual_stack_bytes = 32;
        encoder.expect(size * usual_stack_bytes);
        encoder.begin_list(size);
        each([&](const SavedStack& stack) { encode_stack(encoder, stack); });
        encoder.end_list();
    };
    detail::SectionCopy::defer(out, {write, encode});
}

/// `entries` belong to `capture`, and those of one bag are side by side.
void write_by_bag(SaveWriter out, std::string_view key, std::span<const KeptEntry> entries,
                  const std::shared_ptr<const InventoryCapture>& capture) {
    while (!entries.empty()) {
        const std::string& bag = entries.front().bag;
        const auto end = std::ranges::find_if(entries, [&](auto& one) { return one.bag != bag; });
        const std::span of_the_bag(entries.begin(), end);
        write_stacks(out[key][bag], of_the_bag.size(), [capture, of_the_bag](const auto& visit) {
            for (const KeptEntry& entry : of_the_bag) {
                visit(SavedStack{entry.item, entry.count, entry.slot, entry.is_new, entry.is_unique,
                                 entry.properties});
            }
        });
        entries = entries.subspan(of_the_bag.size());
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

void write_capture(SaveWriter out, const std::shared_ptr<const InventoryCapture>& capture) {
    const InventorySnapshot& rest = capture->rest();
    if (rest.seed) out["seed"] = *rest.seed;
    for (const std::string& key : rest.once_keys) out["done"].append() = key;
    for (const std::string_view bag : rest.bags) {
        write_stacks(out["bags"][bag], capture->size(bag),
                     [capture, bag](const auto& visit) { capture->each(bag, visit); });
    }
    write_by_bag(out, "kept", rest.kept_aside, capture);
    write_by_bag(out, "left_out", rest.left_out, capture);
    for (const ServerMarks& marks : rest.server_marks) write_marks(out["marks"].append(), marks);
}

void write_inventory(const Inventory* inventory, SaveWriter out) {
    auto capture = inventory ? InventoryCapture::of(*inventory) : Error(inventory_is_gone);
    if (!capture) {
        UIKIT_MISTAKE("Inventory::save_section: " + capture.error().message());
        out.refuse(capture.error().message());  // rather than save the player's bags as empty
        return;
    }
    out.defer([shared = std::make_shared<const InventoryCapture>(*std::move(capture))](
                  SaveWriter later) { write_capture(later, shared); });
}

Properties::Value read_property(SaveReader in) {
    switch (in.kind()) {
        case SaveReader::Kind::boolean: return in.boolean();
        case SaveReader::Kind::integer: return in.integer();
        case SaveReader::Kind::number:
            if (!std::isfinite(in.number())) in.refuse("a property's number must be finite");
            return in.number();
        default: return std::string(in.text());
    }
}

SavedStack read_stack(SaveReader in) {
    SavedStack stack{
        .item = in.at(1).text(), .count = in.at(2).integer(), .slot = in.at(0).integer<Slot>()};
    if (const SaveReader extras = in.at(3)) {
        stack.is_new = extras["new"].boolean();
        stack.is_unique = extras["instance"].boolean();
        Properties properties;
        extras["properties"].each_member([&](std::string_view name, SaveReader value) {
            properties.set(name, read_property(value));
        });
        stack.properties = std::move(properties);
    }
    if (stack.slot < 0 || stack.item.empty() || stack.count < 1) {
        in.refuse("an entry needs a slot from 0, an item and a count from 1");
    }
    return stack;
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

void note_items(SaveReader in, Count count, std::string_view item, std::string_view bag,
                std::string_view fate) {
    in.note(detail::concat(count, " of ", detail::in_quotes(item), " in bag ",
                           detail::in_quotes(bag), ' ', fate));
}

/// Visits the stacks in a section's lists, and reports its progress through them.
class StackReader {
public:
    explicit StackReader(SaveReader section) : section_(section) {
        std::uint64_t name_bytes = 0;
        for (const char* key : {"bags", "kept"}) {
            section[key].each_member([&](std::string_view bag, SaveReader list) {
                total_ += list.size();
                name_bytes += std::uint64_t{bag.size()} * list.size();
            });
        }
        if (name_bytes <= max_bag_name_bytes) return;
        stopped_ = true;
        section.refuse(
            detail::concat("counted once for each entry, the bags' names are over the limit of ",
                           max_bag_name_bytes, " bytes"));
    }

    /// `visit` takes a bag's name and a `SavedStack`.
    template <class Visit>
    void each(std::string_view key, Visit visit) {
        section_[key].each_member([&](std::string_view bag, SaveReader list) {
            for (std::size_t index = 0, size = list.size(); index < size && !stopped_; ++index) {
                visit(bag, read_stack(list.at(index)));
                if (++done_ % 4096 != 0) continue;
                stopped_ = !list.report_progress(static_cast<float>(done_) /
                                                 static_cast<float>(total_ + 1));
            }
        });
    }
    /// Whether the load was refused or cancelled before the last stack.
    [[nodiscard]] bool stopped() const noexcept { return stopped_; }

private:
    SaveReader section_;
    std::size_t total_ = 0;
    std::size_t done_ = 0;
    bool stopped_ = false;
};

void read_inventory(SaveReader in, InventoryLoad& load) {
    InventorySnapshot rest;
    if (in["seed"]) rest.seed = in["seed"].integer<std::uint64_t>();
    const SaveReader done = in["done"];
    for (std::size_t index = 0; index < done.size(); ++index) {
        rest.once_keys.emplace(done.at(index).text());
    }
    for (std::size_t index = 0; index < in["marks"].size(); ++index) {
        rest.server_marks.push_back(read_marks(in["marks"].at(index)));
    }
    in["bags"].each_member([&](std::string_view bag, SaveReader) { rest.bags.emplace(bag); });

    StackReader stacks(in);
    stacks.each("bags",
                [&](std::string_view bag, const SavedStack& stack) { load.add(bag, stack); });
    stacks.each("kept", [&](std::string_view bag, const SavedStack& stack) {
        rest.kept_aside.push_back({std::string(bag), std::string(stack.item), stack.count,
                                   stack.slot, stack.is_new, stack.properties, stack.is_unique});
    });
    if (stacks.stopped()) return;
    // An invalid entry has been refused already, with its place.
    static_cast<void>(load.finish(std::move(rest)));
}

void note_left_out(SaveReader in) {
    StackReader(in).each("left_out", [&](std::string_view bag, const SavedStack& stack) {
        note_items(in, stack.count, stack.item, bag,
                   "were not saved: the bag is not saved, and they came from no saved bag");
    });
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
void note_misplaced_items(const Inventory& inventory, std::span<const KeptEntry> kept_totals,
                          SaveReader in) {
    for (const KeptEntry& kept : kept_totals) {
        note_items(in, kept.count, kept.item, kept.bag,
                   detail::concat("kept aside: ", why_kept_aside(kept.reason)));
    }
    for (const BagId id : inventory.bags()) {
        const Bag& bag = inventory[id];
        if (bag.saved() || !in["bags"][bag.name()]) continue;
        for (const Entry& entry : bag) {
            if (bag.find(entry.item) != &entry) continue;
            note_items(in, bag.count(entry.item), inventory.catalog()[entry.item].key, bag.name(),
                       "came back: the bag is not saved, but they are the player's");
        }
    }
}

/// The game's code runs before and during this, and may destroy the inventory.
void apply_load(const detail::InventoryRef& inventory, InventoryLoad& prepared, SaveReader in) {
    if (!inventory.get()) return;
    std::optional<InventoryLoad> again;
    if (!prepared.suits(*inventory.get())) {
        // From the save, since the old limits may have moved, merged or split the prepared stacks.
        read_inventory(in, again.emplace(*inventory.get(), InventoryLoad::Builder::games_thread));
    }
    InventoryLoad& load = again ? *again : prepared;
    if (load.apply(*inventory.get()) && inventory.get()) {
        note_misplaced_items(*inventory.get(), load.kept_totals(), in);
    }
}

/// Refuses while no section has been applied, since applying one cannot fail.
bool can_load(Inventory* inventory, SaveReader in) {
    if (inventory == nullptr) {
        in.refuse(inventory_is_gone);
    } else if (const auto idle = inventory->trade().commit(); !idle) {
        in.refuse(idle.error().message());
    } else {
        return true;
    }
    return false;
}

}  // namespace

SaveSection Inventory::save_section() {
    const detail::InventoryRef inventory(*this);
    const auto read = [inventory](SaveReader in) -> SaveSection::Apply {
        if (!can_load(inventory.get(), in)) return {};
        const auto load = std::make_shared<InventoryLoad>(*inventory.get());
        const auto prepare = [load](SaveReader later) {
            read_inventory(later, *load);
            note_left_out(later);
        };
        return detail::defer_then_apply(
            in, prepare, [inventory, in, load] { apply_load(inventory, *load, in); });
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
