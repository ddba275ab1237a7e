// What the red dots keep in a save file. A load replaces it all, so an absent section resets it.

#include <uikit/core/message.hpp>
#include <uikit/red_dot/red_dots.hpp>
#include <uikit/red_dot/row_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>
#include <uikit/save/detail/deferred_apply.hpp>
#include <uikit/save/section.hpp>

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace uikit {
namespace {

std::optional<std::int64_t> optional_integer(const SaveReader& value) {
    return value ? std::optional<std::int64_t>(value.integer()) : std::nullopt;
}

}  // namespace

// {"switches": [mask of 0 to 63, mask of 64 to 127, ...]}; those beyond the list are on.
SaveSection RedDots::save_section() {
    static constexpr std::size_t max_words = max_switches / 64;
    const auto write = [this](SaveWriter out) {
        for (int word = 0; word < std::max(1, switch_words_in_use()); ++word) {
            out["switches"].append() = switches(word);
        }
    };
    const auto read = [this](SaveReader in) -> SaveSection::Apply {
        const SaveReader list = in["switches"];
        if (list.size() > max_words) {
            list.refuse(detail::concat("expected at most ", max_words, " masks"));
            return [] {};
        }
        std::vector<std::uint64_t> masks(list.size());
        for (std::size_t i = 0; i < masks.size(); ++i) {
            masks[i] = list.at(i).integer<std::uint64_t>(UINT64_MAX);
        }
        return [this, masks = std::move(masks)] {
            for (int word = 0; word < switch_words_in_use(); ++word) set_switches(UINT64_MAX, word);
            for (std::size_t i = 0; i < masks.size(); ++i)
                set_switches(masks[i], static_cast<int>(i));
        };
    };
    return {.write = write, .read = read};
}

// {"name": {"once": true, "version": 7, "until": 1700000000, "at": 1699990000,
// "due": 1699995000}}, with the entries that apply.
SaveSection SeenMarks::save_section() {
    using Copy = std::vector<std::pair<std::string, Sighting>>;
    const auto write = [this](SaveWriter section) {
        section.defer([copy = Copy(sightings_.begin(), sightings_.end())](SaveWriter out) {
            for (const auto& [name, saw] : copy) {
                if (saw.once) out[name]["once"] = true;
                if (saw.version) out[name]["version"] = *saw.version;
                if (saw.until) out[name]["until"] = *saw.until;
                if (saw.at) out[name]["at"] = *saw.at;
                if (saw.due) out[name]["due"] = *saw.due;
            }
        });
    };
    const auto read = [this](SaveReader section) -> SaveSection::Apply {
        const auto loaded = std::make_shared<Sightings>();
        const auto read_marks = [loaded](SaveReader in) {
            in.each_member([&](std::string_view name, SaveReader entry) {
                Sighting& saw = (*loaded)[std::string(name)];
                saw.once = entry["once"].boolean();
                saw.version = optional_integer(entry["version"]);
                saw.until = optional_integer(entry["until"]);
                saw.at = optional_integer(entry["at"]);
                saw.due = optional_integer(entry["due"]);
            });
        };
        return detail::defer_then_apply(section, read_marks, [this, loaded] {
            // The old sightings go to `loaded`, to be freed with it.
            replace(std::exchange(*loaded, std::move(sightings_)));
        });
    };
    return {.write = write, .read = read};
}

// {"rows": [[key / 64, a mask of the 64 keys from there], ...]}, sorted.
SaveSection RowDots::save_section() {
    using Blocks = std::vector<std::pair<std::int64_t, std::uint64_t>>;
    const auto write = [this](SaveWriter section) {
        Blocks copy;
        copy.reserve(blocks_.size());  // from a range, it would walk the nodes twice
        for (const auto& block : blocks_) copy.emplace_back(block);
        section.defer([blocks = std::move(copy)](SaveWriter out) mutable {
            std::sort(blocks.begin(), blocks.end());
            for (const auto& [block, mask] : blocks) {
                const SaveWriter pair = out["rows"].append();
                pair.append() = block;
                pair.append() = mask;
            }
        });
    };
    const auto read = [this](SaveReader in) -> SaveSection::Apply {
        const auto loaded = std::make_shared<Blocks>();
        const auto read_rows = [loaded](SaveReader rows) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const SaveReader pair = rows.at(i);
                if (pair.size() == 2) {
                    loaded->emplace_back(pair.at(0).integer(), pair.at(1).integer<std::uint64_t>());
                } else {
                    pair.refuse("expected a block and a mask");
                }
            }
        };
        return detail::defer_then_apply(in["rows"], read_rows, [this, loaded] {
            clear_all();
            blocks_.reserve(loaded->size());
            for (const auto& [block, mask] : *loaded) {
                if (mask != 0) blocks_[block] |= mask;
            }
            for (const auto& [block, mask] : blocks_) count_ += std::popcount(mask);
            tracked_.changed();
        });
    };
    return {.write = write, .read = read};
}

}  // namespace uikit
