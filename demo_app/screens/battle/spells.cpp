#include <demo_app/screens/battle/spells.hpp>

#include <demo_app/screens/battle/art.hpp>
#include <demo_app/ui/theme.hpp>
#include <uikit/task/wait.hpp>

#include <algorithm>

namespace demo {
namespace {

/// By the content's custom, a skill's impact has the skill's id.
float blast_radius(const battle::Rules& rules, battle::RuleIndex skill) {
    for (const battle::ImpactRule& impact : rules.impacts) {
        if (impact.name.id == rules.skills[skill].name.id)
            return static_cast<float>(to_double(impact.radius));
    }
    return 0;
}

}  // namespace

Spells::Spells(ScreenContext context, const Match& match,
               const sim_bridge::battle_view::Scene& scene, const Camera& camera)
    : sim_(match.sim()), scene_(scene), camera_(camera), tasks_(context.tasks, "spells") {
    subscriptions_ += context.bus.subscribe<battle::CastChanged>(
        [this](const battle::CastChanged& cast) { follow(cast); });
    subscriptions_ += context.bus.subscribe<battle::Ended>([this] { tasks_.cancel_all(); });
    subscriptions_ += context.bus.subscribe<sim_bridge::Jumped>([this] { tasks_.cancel_all(); });
}

uikit::Task<> Spells::show(Spell& spell) {
    // Cancelling a task runs its destructors.
    struct FreeSlot {
        Spell& spell;
        ~FreeSlot() { spell.look = Spell::Look::none; }
    };
    const FreeSlot free_slot{spell};

    spell.look = Spell::Look::wind_up;
    for (const sim_bridge::Tick began = sim_.tick(); !spell.released;
         co_await uikit::next_frame()) {
        const auto* caster = scene_.find(spell.caster);
        if (caster == nullptr) co_return;
        spell.spot = caster->motion.at(scene_.alpha());
        spell.progress = std::min(1.0F, 2 * scene_.seconds_since(began));
    }

    spell.look = Spell::Look::flight;
    while (const auto* missile = missile_of(spell)) {
        spell.spot = sim_bridge::battle_view::spot_of(missile->view.destination);
        co_await uikit::next_frame();
    }

    if (!spell.missile && sim_.rules().skills[spell.skill].aim != battle::SkillRule::Aim::self)
        co_return;
    spell.look = Spell::Look::impact;
    const sim_bridge::Tick landed = sim_.tick();
    for (spell.progress = 0; spell.progress < 1;
         spell.progress = 2.5F * scene_.seconds_since(landed)) {
        co_await uikit::next_frame();
    }
}

void Spells::follow(const battle::CastChanged& cast) {
    const std::optional<battle::UnitView> caster = sim_.unit(cast.unit);
    const bool starts = cast.stage == battle::CastStage::started;
    const auto spell = std::find_if(spells_.begin(), spells_.end(), [&](const Spell& slot) {
        if (starts) return slot.look == Spell::Look::none;
        return slot.look == Spell::Look::wind_up && !slot.released && slot.caster == cast.unit &&
               slot.skill == cast.skill;
    });
    if (spell == spells_.end() || !caster) return;

    if (starts) {
        if (!camera_.sees(camera_.to_screen(caster->position), 0)) return;
        *spell = {.caster = cast.unit,
                  .skill = cast.skill,
                  .radius = blast_radius(sim_.rules(), cast.skill)};
        spell->task = tasks_.start("spell", show(*spell));
    } else if (cast.stage == battle::CastStage::finished) {
        spell->released = true;
        sim_.each_projectile([&](const battle::ProjectileView& shot) {
            if (shot.team == caster->team && within(shot.position, caster->position, 1) &&
                shot.id.generation > spell->missile.generation) {
                spell->missile = shot.id;
            }
        });
    } else {
        tasks_.cancel(spell->task);
    }
}

const sim_bridge::battle_view::Missile* Spells::missile_of(const Spell& spell) const {
    for (const auto& missile : scene_.missiles()) {
        if (missile.view.id == spell.missile) return &missile;
    }
    return nullptr;
}

void Spells::draw() const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float tile = camera_.scale();
    for (const Spell& spell : spells_) {
        if (spell.look == Spell::Look::none) continue;
        const std::string& id = sim_.rules().skills[spell.skill].name.id;
        const ImU32 color = art::element_color(id);
        const ImVec2 at = camera_.to_screen(spell.spot);
        const float blast = std::max(spell.radius, 0.4F) * tile;
        if (spell.look == Spell::Look::wind_up) {
            canvas.AddCircle({at.x, at.y - 0.2F * tile}, tile * (1.6F - 0.8F * spell.progress),
                             ui::with_alpha(color, 0.7F * spell.progress), 0, 0.07F * tile);
        } else if (spell.look == Spell::Look::flight) {
            canvas.AddCircle(at, blast, ui::with_alpha(color, 0.5F));
        } else {
            const float fade = 1 - spell.progress;
            const float radius = blast * (1 - fade * fade * fade);
            canvas.AddCircleFilled(at, radius, ui::with_alpha(color, 0.45F * fade));
            canvas.AddCircle(at, radius, ui::with_alpha(color, fade), 0, 0.12F * tile);
        }
    }
}

}  // namespace demo
