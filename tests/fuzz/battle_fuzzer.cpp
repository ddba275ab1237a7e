// What the stock battle is given by a replay: a state to restore, and commands to step with.
//
// Most of a state's bytes are alike. So the input is a list of edits to a true one,
// and each edit picks a field first and then one of its occurrences.

#include <sim_bridge/state/schema.hpp>
#include <tests/fuzz/battle_checks.hpp>
#include <tests/fuzz/fuzzer.hpp>
#include <uikit/io/file.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <vector>

namespace {

using namespace sim_bridge;
using battle::Battle;

class Choices {
public:
    explicit Choices(std::string_view input) : rest_(input) {}

    [[nodiscard]] bool empty() const { return rest_.empty(); }
    std::size_t below(std::size_t bound) {
        if (rest_.empty()) return 0;
        const auto byte = static_cast<unsigned char>(rest_.front());
        rest_.remove_prefix(1);
        return (bound > 256 ? byte + 256 * below(256) : byte) % bound;
    }
    const auto& among(const auto& list) { return list[below(list.size())]; }

private:
    std::string_view rest_;
};

struct Span {
    std::size_t at = 0;
    std::size_t size = 0;
    std::optional<std::size_t> count_at{};  ///< For a whole row or element: its list's count.
};

/// A snapshot, and where each of its fields occurs.
class Original {
public:
    explicit Original(Snapshot snapshot) : snapshot_(std::move(snapshot)) {
        std::map<std::string, std::vector<Span>> by_path;
        survey(snapshot_.root(), "", by_path);
        for (auto& [path, spans] : by_path) fields_.push_back(std::move(spans));
    }

    /// Empty if the replay reader would refuse the bytes.
    Snapshot edited(Choices& choose) const {
        std::string bytes(snapshot_.bytes());
        std::optional<Span> row;
        for (std::size_t edits = choose.below(8); edits > 0; --edits) {
            const std::vector<Span>& field = choose.among(fields_);
            const Span span = choose.among(field);
            if (span.count_at) {
                row = span;
            } else {
                const std::uint64_t number = number_for(span, field, choose);
                std::memcpy(&bytes[span.at], &number, span.size);
            }
        }
        if (row) drop_or_repeat(bytes, *row, choose.below(2) == 0);
        const auto& schema = snapshot_.schema();
        return check_bytes(*schema, bytes) ? Snapshot(schema, bytes) : Snapshot();
    }

private:
    [[nodiscard]] std::size_t offset_of(const Value& value) const {
        return static_cast<std::size_t>(value.bytes().data() - snapshot_.bytes().data());
    }

    void survey(const Value& value, const std::string& path,
                std::map<std::string, std::vector<Span>>& found) const {
        if (value.kind() < Kind::text) {
            const Value held = value.held();
            found[path].push_back({offset_of(held), held.bytes().size()});
        }
        const bool counted =
            (value.kind() == Kind::list || value.kind() == Kind::map) && value.type().count == 0;
        value.each([&](const Part& part) {
            if (part.key) survey(part.key, path + " key", found);
            survey(part.value, path + '.' + std::string(part.name), found);
            if (!counted) return;
            found[path + " row"].push_back({offset_of(part.key ? part.key : part.value),
                                            part.key.bytes().size() + part.value.bytes().size(),
                                            offset_of(value)});
        });
    }

    [[nodiscard]] std::uint64_t number_at(Span span) const {
        std::uint64_t number = 0;
        std::memcpy(&number, &snapshot_.bytes()[span.at], std::min(span.size, sizeof number));
        return number;
    }

    std::uint64_t number_for(Span span, const std::vector<Span>& field, Choices& choose) const {
        const std::uint64_t top_bit = std::uint64_t{1} << (8 * span.size - 1);
        switch (choose.below(6)) {
            case 0:
                return choose.among(std::array<std::uint64_t, 2>{0, top_bit}) + choose.below(8) - 4;
            case 1: return number_at(span) + choose.below(16) - 8;
            case 2: return number_at(span) ^ std::uint64_t{1} << choose.below(8 * span.size);
            case 3: return number_at(choose.among(field));
            case 4: return number_at(choose.among(choose.among(fields_)));
            default: return choose.below(256);
        }
    }

    static void drop_or_repeat(std::string& bytes, Span row, bool drop) {
        const auto count = detail::load<detail::Count>(&bytes[*row.count_at]);
        detail::put(&bytes[*row.count_at], drop ? count - 1 : count + 1);
        bytes.replace(row.at, drop ? row.size : 0, bytes.substr(row.at, drop ? 0 : row.size));
    }

    Snapshot snapshot_;
    std::vector<std::vector<Span>> fields_;
};

std::vector<battle::Command> orders_for(const Battle& battle) {
    std::vector<battle::Command> orders;
    Entity previous;
    battle.each_unit([&](const battle::UnitView& unit) {
        if (const std::size_t turn = orders.size(); turn < 6) {
            orders.push_back(
                {static_cast<battle::Verb>(turn), unit.team, unit.id, previous,
                 unit.position + Vec2{1, 1},
                 unit.rule->skills.empty() ? battle::RuleIndex{0} : unit.rule->skills[0]});
        }
        previous = unit.id;
    });
    return orders;
}

/// A battle, and states and orders from the thick of it.
struct Scene {
    Scene(const battle::SharedRules& rules, Tick first, Tick gap)
        : battle(*Battle::create(
              {.rules = rules, .equipment = {{.name = "mail", .modifiers = "armor +5"}}})) {
        for (Tick tick = first; tick < first + 4 * gap; tick += gap) {
            while (battle.tick() < tick) battle.step();
            states.emplace_back(Snapshot::of(battle.state()));
            orders.emplace_back(Snapshot::of(orders_for(battle)));
        }
    }

    Battle battle;
    std::vector<Original> states;
    std::vector<Original> orders;
};

}  // namespace

void fuzz(std::string_view input) {
    // The small battle has one of everything, and runs many times faster.
    static Scene small(
        *load_joined_files(*uikit::detail::read_file(UIKIT_SMALL_SCENARIO, 1U << 20U)), 2, 3);
    static Scene skirmish(*battle::load_scenario(UIKIT_SKIRMISH), 150, 70);
    Choices choose(input);
    Scene& scene = choose.below(256) == 255 ? skirmish : small;
    const std::size_t moment = choose.below(scene.states.size());
    if (!scene.states[moment].edited(choose).restore(scene.battle.state())) return;
    std::vector<battle::Command> orders;
    if (!choose.empty()) (void)scene.orders[moment].edited(choose).restore(orders);

    look_at_battle(scene.battle);
    scene.battle.step(orders);
    for (std::size_t ticks = 1 + choose.below(16); ticks > 0; --ticks) scene.battle.step();
    look_at_battle(scene.battle);
    check_restorable(scene.battle);
}
