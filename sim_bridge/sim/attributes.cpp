#include <sim_bridge/sim/attributes.hpp>

#include <sim_bridge/state/errors.hpp>
#include <uikit/core/assert.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace sim_bridge {
namespace {

Fixed kept_to_rule(const AttributeRule& rule, Fixed total) {
    return rule.is_flag ? Fixed{total != 0 ? 1 : 0}
                        : std::min(std::max(total, rule.lowest), rule.highest);
}

}  // namespace

Attributes::Attributes(World& world, std::span<const AttributeRule> rules, Base base)
    : world_(&world),
      rules_(rules),
      base_(std::move(base)),
      sources_(world, "source", [this](Entity source, const Modifier& modifier) {
          const Entity target = world_->ties(source).host;
          if (has_totals(target)) update(target, modifier.attribute);
      }) {}

void Attributes::reserve_totals(std::uint32_t table, std::size_t count) {
    if (table >= cells_.size()) cells_.resize(table + 1);
    cells_[table].reserve(count * (rules_.size() + 1));
}

void Attributes::refresh(Entity entity) {
    if (!UIKIT_EXPECT(world_->alive(entity), concat("Attributes::refresh: ",
                                                    world_->describe(entity), " has been closed")))
        return;
    if (table_of(entity) >= cells_.size()) cells_.resize(table_of(entity) + 1);
    std::vector<Fixed>& cells = cells_[table_of(entity)];
    cells.resize(std::max(cells.size(), first_cell(entity) + rules_.size() + 1));
    cells[first_cell(entity)].raw = entity.generation;
    std::uint64_t modified = 0;  // attributes share a bit beyond the first 64
    for (const Entity attached : world_->attached(entity)) {
        if (const Modifier* modifier = sources_.find(attached))
            modified |= std::uint64_t{1} << modifier->attribute.index % 64U;
    }
    for (std::size_t i = 0; i < rules_.size(); ++i) {
        const Attribute attribute{static_cast<std::uint16_t>(i)};
        const Fixed total = (modified >> i % 64 & 1U) != 0
                                ? compute(entity, attribute)
                                : kept_to_rule(rules_[i], base_(entity, attribute));
        cells_[table_of(entity)][first_cell(entity) + 1 + i] = total;
    }
}

bool Attributes::suits(const Modifier& modifier) const noexcept {
    return modifier.attribute.index < rules_.size() &&
           rules_[modifier.attribute.index].takes(modifier.operation);
}

Entity Attributes::add(Entity target, const Modifier& modifier, Entity owner) {
    if (!UIKIT_EXPECT(suits(modifier),
                      concat("Attributes::add: ", to_string(modifier), " does not suit attribute ",
                             modifier.attribute.index, "; see AttributeRule::takes")) ||
        !UIKIT_EXPECT(world_->is_open(target),
                      concat("Attributes::add: ", world_->describe(target), " has been closed"))) {
        return {};
    }
    const Entity source = sources_.create(modifier, {.owner = owner, .host = target});
    if (source && has_totals(target)) update(target, modifier.attribute);
    return source;
}

void Attributes::each_source(Entity entity, Attribute attribute,
                             uikit::CallbackRef<void(Entity, const Modifier&)> visit) const {
    for (const Entity source : world_->attached(entity)) {
        const Modifier* modifier = sources_.find(source);
        if (modifier != nullptr && modifier->attribute == attribute) visit(source, *modifier);
    }
}

Fixed Attributes::get_uncached(Entity entity, Attribute attribute) const {
    const bool known =
        UIKIT_EXPECT(attribute.index < rules_.size(),
                     concat("Attributes::get: there is no attribute ", attribute.index)) &&
        UIKIT_EXPECT(world_->alive(entity), concat("Attributes::get: ", world_->describe(entity),
                                                   " has been closed; check World::alive first"));
    return known ? compute(entity, attribute) : Fixed{};
}

void Attributes::update(Entity entity, Attribute attribute) {
    cells_[table_of(entity)][first_cell(entity) + 1 + attribute.index] = compute(entity, attribute);
}

Fixed Attributes::compute(Entity entity, Attribute attribute) const {
    Fixed total = base_(entity, attribute);
    Percent share = Percent::whole(100);
    bool multiplied = false;
    std::optional<Fixed> replacement;
    Fixed least = Fixed::lowest();
    Fixed most = Fixed::highest();
    bool locked = false;
    each_source(entity, attribute, [&](Entity, const Modifier& modifier) {
        switch (modifier.operation) {
            case Operation::add: total += modifier.amount; break;
            case Operation::percent: share += modifier.share; break;
            case Operation::multiply: multiplied = true; break;
            case Operation::replace: replacement = modifier.amount; break;
            case Operation::at_least: least = std::max(least, modifier.amount); break;
            case Operation::at_most: most = std::min(most, modifier.amount); break;
            case Operation::lock: locked = true; break;
        }
    });
    if (share != Percent::whole(100)) total = total * share;
    if (multiplied) {
        each_source(entity, attribute, [&](Entity, const Modifier& modifier) {
            if (modifier.operation == Operation::multiply) total = total * modifier.share;
        });
    }
    total = std::min(std::max(replacement.value_or(total), least), most);

    const AttributeRule& rule = rules_[attribute.index];
    return rule.is_flag && locked ? Fixed{} : kept_to_rule(rule, total);
}

uikit::Result<> Attributes::after_restore() {
    for (std::vector<Fixed>& cells : cells_) cells.clear();
    uikit::Result<> result;
    std::as_const(sources_).each([&](Entity source, const Modifier& modifier) {
        if (result && !suits(modifier)) {
            result = bad_data(world_->describe(source) + " suits none of the attributes");
        }
    });
    return result;
}

}  // namespace sim_bridge
