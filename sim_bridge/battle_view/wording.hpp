#pragma once

#include <sim_bridge/battle/battle.hpp>
#include <uikit/text/translator.hpp>

#include <string>
#include <string_view>
#include <utility>

// Threads: any thread may use a `Wording` while its battle does not step.

/// View models and panels for the stock battle. They only read it, so none changes a hash.
namespace sim_bridge::battle_view {

/// The content's own name in the language of `tr`, or else what `tr` gives for its English and id.
[[nodiscard]] std::string_view name_of(const battle::Name& name, const uikit::Translator& tr);

/// Puts a battle into words, in the language of `tr`. The battle must outlive it.
class Wording {
public:
    explicit Wording(const battle::Battle& battle, uikit::Translator tr = {}) noexcept
        : battle_(&battle), tr_(std::move(tr)) {}
    explicit Wording(const battle::Battle&& temporary, uikit::Translator tr = {}) = delete;

    [[nodiscard]] const battle::Battle& battle() const noexcept { return *battle_; }
    [[nodiscard]] const uikit::Translator& translator() const noexcept { return tr_; }

    /// As `name_of`. This overload and the next three allocate nothing.
    [[nodiscard]] std::string_view of(const battle::Name& name) const { return name_of(name, tr_); }
    [[nodiscard]] std::string_view of(battle::Activity activity) const;
    [[nodiscard]] std::string_view of(battle::Refusal refusal) const;
    /// An attribute that the content declares is translated by its name there, such as `armor`.
    [[nodiscard]] std::string_view of(Attribute attribute) const;

    /// "Knight 12", or "unit 12" once the unit has gone and no `type` is given.
    [[nodiscard]] std::string unit(Entity id, battle::RuleIndex type = battle::no_rule) const;
    /// "Frost Nova from Mage 12, 31 ticks left". A source that is `bearer` itself is left out.
    [[nodiscard]] std::string of(const battle::Origin& origin, Entity bearer = {}) const;
    /// "cannot move: Frost Nova from Mage 12, 31 ticks left", with every cause. Empty while the
    /// flag is on, and for an entity that has gone.
    [[nodiscard]] std::string why_not(Entity id, Attribute flag) const;

private:
    const battle::Battle* battle_;
    uikit::Translator tr_;
};

}  // namespace sim_bridge::battle_view
