#include <demo_app/screens/battle/art.hpp>
#include <demo_app/screens/battle/stage.hpp>
#include <demo_app/ui/widgets.hpp>
#include <sim_bridge/battle_view/log_panel.hpp>
#include <sim_bridge/battle_view/totals_panel.hpp>
#include <sim_bridge/battle_view/why_panels.hpp>
#include <uikit/imgui/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace demo {
namespace {

namespace battle_view = sim_bridge::battle_view;

void draw_controls() {
    const auto control = [](const char* gesture, const char* effect) {
        ImGui::TableNextColumn();
        ui::paragraph(gesture, ui::color::gold);
        ImGui::TableNextColumn();
        ui::paragraph(effect, ui::color::text);
    };
    ui::paragraph(tr("Your squad is blue, and fights by itself until you give it orders."));
    const ui::Sized small(ui::TextSize::small);
    if (!ImGui::BeginTable("controls", 2)) return;
    control(tr("Click, drag"), tr("Select"));
    control(tr("Shift"), tr("Add to it"));
    control(tr("Double click"), tr("All of a type"));
    control(tr("Right click"), tr("Move or attack"));
    control(tr("Ctrl + right click"), tr("Fight on the way"));
    control(tr("1 to 9"), tr("Skills"));
    control(tr("Wheel"), tr("Zoom"));
    control(tr("Right drag"), tr("Pan"));
    control(tr("Space"), tr("Pause"));
    ImGui::EndTable();
    ui::paragraph(
        tr("With keys or a gamepad, use the buttons above to pick units and give orders."));
}

void field_name(const char* name) {
    ImGui::TableNextColumn();
    uikit::imgui::text_disabled(name);
    ImGui::TableNextColumn();
}

void draw_portrait(const Stage& stage, const battle::UnitView& unit) {
    const battle_view::Wording words = stage.match.words();
    const float size = ui::em(3.2F);
    ImGui::Dummy({size, size});
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImU32 color = art::team_color(unit.team);
    canvas.AddRectFilled(corner, ImGui::GetItemRectMax(),
                         ui::mix(ui::color::backdrop, color, 0.22F), ui::em(0.4F));
    const bool tall = unit.rule->role == battle::UnitRule::Role::structure;
    art::unit(canvas, *unit.rule,
              {.center = {corner.x + size * 0.46F, corner.y + size * (tall ? 0.72F : 0.66F)},
               .radius = size * (tall ? 0.18F : 0.28F),
               .color = color});
    ImGui::SameLine();
    ImGui::BeginGroup();
    const std::string_view name = words.of(unit.rule->name);
    ImGui::Text("%.*s %u", static_cast<int>(name.size()), name.data(), slot_of(unit.id));
    ui::label(words.of(stage.match.sim().rules().teams[unit.team].name), color,
              ui::TextSize::small);
    ui::meter(static_cast<float>(to_double(unit.health / unit.max_health)),
              ImGui::GetContentRegionAvail().x, ui::color::green);
    ImGui::EndGroup();
}

void draw_fields(const Stage& stage, const battle::UnitView& unit) {
    const battle_view::Wording words = stage.match.words();
    if (!ImGui::BeginTable("fields", 2, ImGuiTableFlags_SizingStretchProp)) return;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed, ui::em(3.8F));
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
    field_name(tr("Health"));
    ImGui::Text("%.0f / %.0f", static_cast<double>(ceil_to_int(unit.health)),
                static_cast<double>(ceil_to_int(unit.max_health)));
    if (unit.shield > 0) {
        field_name(tr("Shield"));
        ImGui::Text("%.0f", static_cast<double>(ceil_to_int(unit.shield)));
    }
    field_name(tr("State"));
    uikit::imgui::text(words.of(unit.activity));
    field_name(tr("Position"));
    ImGui::Text("%.2f, %.2f", to_double(unit.position.x), to_double(unit.position.y));
    if (unit.weapon_rule != nullptr) {
        field_name(tr("Weapon"));
        uikit::imgui::text_wrapped(words.of(unit.weapon_rule->name));
        field_name(tr("Range"));
        ImGui::Text("%.1f", to_double(unit.range));
    }
    if (const Figure* target = stage.scene.find(unit.target)) {
        field_name(tr("Target"));
        const std::string_view name = words.of(target->view.rule->name);
        ImGui::Text("%.*s %u", static_cast<int>(name.size()), name.data(), slot_of(unit.target));
    }
    ImGui::EndTable();
}

void draw_buffs(const Stage& stage, Entity unit) {
    stage.match.sim().each_buff(unit, [&](const battle::BuffView& buff) {
        ImGui::Dummy(ui::em(1, 1));
        const ImVec2 corner = ImGui::GetItemRectMin();
        art::emblem(*ImGui::GetWindowDrawList(), buff.rule->name.id,
                    {corner.x + ui::em(0.5F), corner.y + ui::em(0.5F)}, ui::em(0.45F));
        ImGui::SameLine();
        uikit::imgui::text(stage.match.words().of(buff.rule->name));
        if (buff.stacks > 1) {
            ImGui::SameLine();
            ImGui::Text("×%d", buff.stacks);
        }
        if (!buff.ticks_left) return;
        ImGui::SameLine();
        uikit::imgui::text_disabled(
            tr("{0} s", fmt::format("{:.1f}", static_cast<double>(*buff.ticks_left) /
                                                  battle::ticks_per_second)));
    });
}

void draw_unit_tab(const Stage& stage) {
    const Figure* figure = stage.subject();
    if (figure == nullptr) return draw_controls();
    if (const std::size_t count = stage.selection.keys().size(); count > 1) {
        uikit::imgui::text_disabled(
            tr("{0} units selected", ui::Grouped(static_cast<std::int64_t>(count)).c_str()));
    }
    draw_portrait(stage, figure->view);
    draw_fields(stage, figure->view);
    draw_buffs(stage, figure->view.id);
    if (figure->view.activity == battle::Activity::dead) return;
    const ui::Sized small(ui::TextSize::small);
    battle_view::draw_restraints(stage.match.words(), figure->view.id);
}

void draw_why_tab(const Stage& stage) {
    const battle_view::Wording words = stage.match.words();
    const ui::Sized small(ui::TextSize::small);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ui::em(0.4F, 0.25F));
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ui::em(0.1F, 0.08F));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ui::em(0.2F, 0.2F));
    if (const Figure* figure = stage.subject()) {
        ui::label(words.unit(figure->view.id), art::team_color(figure->view.team));
        battle_view::draw_why(words, figure->view.id);
    } else {
        ui::paragraph(
            tr("Select any unit to see where its numbers come from, and what it is thinking."));
        battle_view::draw_trees(words, stage.match.sim().mode());
    }
    ImGui::PopStyleVar(3);
}

void draw_log_tab(Stage& stage) {
    const ui::Sized small(ui::TextSize::small);
    const Figure* figure = stage.subject();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ui::em(0.4F, 0.25F));
    const auto picked = battle_view::draw_combat_log(
        stage.log, stage.match.words(), figure != nullptr ? figure->view.id : Entity{});
    ImGui::PopStyleVar();
    if (picked && stage.context.send(SeekBattle{picked->tick})) stage.focus(picked->unit);
}

void draw_totals_tab(Stage& stage) {
    const ui::Sized small(ui::TextSize::small);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ui::em(0.4F, 0.25F));
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ui::em(0.2F, 0.08F));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ui::em(0.2F, 0.2F));
    battle_view::draw_totals(stage.totals, stage.match.words());
    ImGui::PopStyleVar(3);
}

}  // namespace

void draw_side_panel(Stage& stage) {
    const ui::Panel panel("side");
    const std::array titles{tr("Unit"), tr("Why"), translator().translate("Log", "battle"),
                            tr("Totals")};
    const float gap = ui::em(0.25F);
    const float width = (ImGui::GetContentRegionAvail().x - 3 * gap) / 4;
    for (std::size_t index = 0; index < titles.size(); ++index) {
        const auto tab = static_cast<Stage::Tab>(index);
        if (index > 0) ImGui::SameLine(0, gap);
        if (ui::choice_button(titles[index], stage.tab == tab, {width, 0})) stage.tab = tab;
    }
    draw_unit_picker(stage);
    ImGui::BeginChild(static_cast<ImGuiID>(stage.tab) + 1);
    switch (stage.tab) {
        case Stage::Tab::unit: draw_unit_tab(stage); break;
        case Stage::Tab::why: draw_why_tab(stage); break;
        case Stage::Tab::log: draw_log_tab(stage); break;
        case Stage::Tab::totals: draw_totals_tab(stage); break;
    }
    ImGui::EndChild();
}

}  // namespace demo
