#include <sim_bridge/sim/blackboard.hpp>

#include <sim_bridge/state/errors.hpp>
#include <uikit/core/assert.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace sim_bridge {

uikit::Result<std::uint16_t> Keys::declare(KeyRule rule) {
    if (std::ranges::count(rules_, rule.name, &KeyRule::name) != 0) {
        return make_error(ErrorCode::name_taken, "the key ", in_quotes(rule.name),
                          " is already declared");
    }
    if (rules_.size() == max_keys) {
        return make_error(ErrorCode::too_large, "a blackboard has at most ", max_keys, " keys");
    }
    rules_.push_back(std::move(rule));
    return static_cast<std::uint16_t>(rules_.size() - 1);
}

uikit::Result<std::uint16_t> Keys::resolve(std::string_view name) const {
    for (std::size_t i = 0; i < rules_.size(); ++i) {
        if (rules_[i].name == name) return static_cast<std::uint16_t>(i);
    }

    return make_error(ErrorCode::not_found, "there is no key ", in_quotes(name),
                      uikit::detail::suggestion(name, names_of(rules_)));
}

uikit::Result<std::uint16_t> Keys::resolve(std::string_view name, std::size_t type) const {
    constexpr std::array<std::string_view, std::variant_size_v<BoardValue>> type_names{
        "a number", "a flag", "an entity", "a point"};
    uikit::Result<std::uint16_t> index = resolve(name);
    if (index && rules_[*index].initial.index() != type) {
        return bad_data("the key ", in_quotes(name), " holds ",
                        type_names[rules_[*index].initial.index()], ", not ", type_names[type]);
    }
    return index;
}

Blackboard::Blackboard(World& world, const Keys& keys, Derive derive)
    : world_(&world), keys_(&keys), derive_(std::move(derive)), values_(world, "value") {}

std::string Blackboard::key_name(std::uint16_t key) const {
    return "the key " +
           (key < keys_->rules().size() ? in_quotes(keys_->rules()[key].name) : concat(key));
}

Entity Blackboard::entry_of(Entity holder, std::uint16_t key) const noexcept {
    for (const Entity attached : world_->attached(holder)) {
        const Entry* entry = values_.find(attached);
        if (entry != nullptr && entry->key == key) return attached;
    }
    return {};
}

bool Blackboard::can_store(std::uint16_t key, const BoardValue& value) const noexcept {
    const std::span<const KeyRule> rules = keys_->rules();
    return key < rules.size() && !rules[key].derived && rules[key].initial.index() == value.index();
}

BoardValue Blackboard::read(Entity holder, std::uint16_t key) const {
    if (!UIKIT_EXPECT(key < keys_->rules().size(),
                      "Blackboard::get: " + key_name(key) + " is from another list of keys"))
        return {};
    const KeyRule& rule = keys_->rules()[key];
    if (rule.derived) return world_->alive(holder) ? derive_(holder, key) : rule.initial;
    const Entry* entry = values_.find(entry_of(holder, key));
    return entry != nullptr ? entry->value : rule.initial;
}

void Blackboard::write(Entity holder, std::uint16_t key, const BoardValue& value) {
    if (!UIKIT_EXPECT(can_store(key, value), "Blackboard::set: " + key_name(key) +
                                                 " is unknown, derived or of another type") ||
        !UIKIT_EXPECT(world_->is_open(holder),
                      concat("Blackboard::set: ", world_->describe(holder),
                             " has been closed, so it cannot hold ", key_name(key)))) {
        return;
    }
    const Entity entry = entry_of(holder, key);
    if (value == keys_->rules()[key].initial) {
        world_->close(entry);
    } else if (entry) {
        values_[entry].value = value;
    } else {
        values_.create({key, value}, {.host = holder});
    }
}

void Blackboard::each(Entity holder,
                      uikit::CallbackRef<void(const KeyRule&, const BoardValue&)> visit) const {
    for (const Entity attached : world_->attached(holder)) {
        if (const Entry* entry = values_.find(attached)) {
            visit(keys_->rules()[entry->key], entry->value);
        }
    }
}

uikit::Result<> Blackboard::after_restore() const {
    uikit::Result<> result;
    values_.each([&](Entity entity, const Entry& entry) {
        if (result && !can_store(entry.key, entry.value)) {
            result = bad_data(world_->describe(entity) + " suits none of the keys");
        }
    });
    return result;
}

}  // namespace sim_bridge
