#include <demo_app/game/requests.hpp>
#include <demo_app/screens/battle/art.hpp>
#include <demo_app/screens/battle/stage.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

namespace demo {
namespace {

std::string_view note_for(const Stage& stage) {
    const Match& match = stage.match;
    if (!stage.targets.empty()) return tr("Choose a target.");
    if (stage.aiming) return tr("Click a target. Right click cancels.");
    if (match.waits_for_start()) return tr("Gear and orders count from now. Start when ready.");
    if (match.scenario.empty()) return tr("Replay: it pays no loot");
    if (!match.timeline.is_live()) return tr("History rewritten: no loot");
    return match.timeline.paused() ? tr("Paused") : "";
}

void draw_note(const Camera& camera, std::string_view note) {
    if (note.empty()) return;
    const ImVec2 at{(camera.min().x + camera.max().x - ui::text_width(note)) / 2,
                    camera.min().y + ui::em(0.7F)};
    ImGui::GetWindowDrawList()->AddRectFilled(
        {at.x - ui::em(0.7F), at.y - ui::em(0.25F)},
        {at.x + ui::text_width(note) + ui::em(0.7F), at.y + ui::em(1.3F)},
        ui::with_alpha(ui::color::backdrop, 0.8F), ui::em(0.8F));
    ui::draw_text(at, ui::color::gold, note);
}

/// Call it after the button that `cue` stands for.
void offer_focus(Stage& stage, Stage::Cue cue) {
    if (std::exchange(stage.cue, cue) != cue) uikit::imgui::focus_item();
}

/// The one thing to press over a field where the battle has not begun, or is being looked back on.
void draw_prompt(Stage& stage) {
    const Match& match = stage.match;
    if (!match.waits_for_start() && !match.in_the_past()) return;
    const ImVec2 size = match.in_the_past() ? ui::em(9.5F, 1.8F) : ui::em(8, 2.4F);
    ImGui::SetCursorScreenPos(
        {stage.camera.middle().x - size.x / 2, stage.camera.max().y - size.y - ui::em(0.8F)});
    // A window of its own keeps its clicks from the field behind it.
    ImGui::BeginChild("prompt", size);
    if (match.in_the_past()) {
        if (uikit::imgui::button(tr("Play on from here"), size))
            stage.context.send(PlayOnFromHere{});
        uikit::imgui::tooltip(
            tr("Forgets what follows, so that you can give orders. The battle then pays no loot."));
    } else {
        if (ui::primary_button(tr("Start"), size)) stage.context.send(PauseBattle{false});
        offer_focus(stage, Stage::Cue::start);
    }
    ImGui::EndChild();
}

void draw_loot(const Stage& stage, const char* id, const std::vector<uikit::Amount>& loot) {
    if (loot.empty() || !ImGui::BeginTable(id, 2)) return;
    for (const uikit::Amount& amount : loot) {
        ImGui::TableNextColumn();
        ui::amount(*stage.context.game.content, amount);
    }
    ImGui::EndTable();
}

}  // namespace

void draw_armies(const Stage& stage, float width) {
    const battle::Battle& sim = stage.match.sim();
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    const auto teams = static_cast<battle::Team>(sim.rules().teams.size());
    std::size_t everyone = 0;
    for (battle::Team team = 0; team < teams; ++team) everyone += sim.survivors(team);

    float bar_x = from.x;
    for (battle::Team team = 0; team < teams; ++team) {
        const ImU32 color = art::team_color(team);
        const std::size_t left = sim.survivors(team);
        const float length = width * static_cast<float>(left) /
                             static_cast<float>(std::max<std::size_t>(everyone, 1));
        if (left > 0)
            ImGui::GetWindowDrawList()->AddRectFilled({bar_x, to.y - ui::em(0.35F)},
                                                      {bar_x + length, to.y}, color, ui::em(0.1F));
        bar_x += length;

        const std::string_view name = stage.match.words().of(sim.rules().teams[team].name);
        const ui::Grouped count(static_cast<std::int64_t>(left));
        const float count_x = ui::text_width(name) + ui::em(0.4F);
        const float spare = width - count_x - ui::text_width(count.c_str());
        const float x =
            from.x + spare * static_cast<float>(team) / static_cast<float>(std::max(teams - 1, 1));
        ui::draw_text({x, from.y}, color, name);
        ui::draw_text({x + count_x, from.y}, ui::color::text, count.c_str());
    }
}

void draw_transport(Stage& stage) {
    const BattleTimeline& timeline = stage.match.timeline;
    const ImGuiIO& io = ImGui::GetIO();
    // While the focus ring shows, Space presses what it is on.
    const bool space = !io.WantTextInput && !io.NavVisible && io.InputQueueCharacters.contains(' ');
    const float gap = ui::em(0.25F);
    const uikit::imgui::Label toggle(timeline.paused() ? tr("Play") : tr("Pause"), "toggle");
    if (ImGui::Button(toggle.c_str(), {ui::em(3.8F), 0}) || space)
        stage.context.send(PauseBattle{!timeline.paused()});
    const bool shows_result = stage.match.sim().finished() && !stage.result_dismissed;
    if (!stage.match.waits_for_start() && !shows_result) offer_focus(stage, Stage::Cue::pause);

    ImGui::PushButtonRepeat(true);
    ImGui::SameLine(0, gap);
    if (uikit::imgui::button(tr("Back")))
        stage.context.send(SeekBattle{timeline.destination() - 1});
    ImGui::SameLine(0, gap);
    if (uikit::imgui::button(tr("Step"))) stage.context.send(StepBattle{});
    ImGui::PopButtonRepeat();

    std::array<char, 48> text{};
    std::snprintf(text.data(), text.size(), "%g×###speed", timeline.speed());
    ImGui::SameLine(0, gap);
    if (ImGui::Button(text.data(), {ui::em(2.9F), 0})) {
        stage.context.send(SetBattleSpeed{timeline.speed() >= 4 ? 0.5 : timeline.speed() * 2});
    }
    uikit::imgui::tooltip(tr("Speed"));

    // As doubles, or the grab would fill a short history's whole track.
    auto tick = static_cast<double>(timeline.destination());
    const auto first = static_cast<double>(timeline.replay().first_tick());
    const double last = std::max(static_cast<double>(timeline.replay().last_tick()), first + 1);
    const auto seconds = static_cast<int>(tick / battle::ticks_per_second);
    const uikit::Translation time =
        tr("{0}  tick {1}", fmt::format("{}:{:02}", seconds / 60, seconds % 60),
           static_cast<int>(tick));
    ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, ui::em(0.4F));
    const bool scrubbed =
        ImGui::SliderScalar("##tick", ImGuiDataType_Double, &tick, &first, &last, "",
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleVar();
    const ImVec2 corner = ImGui::GetItemRectMin();
    ui::draw_text({corner.x + (ImGui::GetItemRectSize().x - ui::text_width(time.c_str())) / 2,
                   corner.y + ImGui::GetStyle().FramePadding.y},
                  ui::color::text, time.c_str());
    if (scrubbed) stage.context.send(SeekBattle{std::llround(tick)});
}

bool draw_result(Stage& stage) {
    const Match& match = stage.match;
    const Camera& camera = stage.camera;
    if (!match.sim().finished()) {
        stage.result_dismissed = false;
        draw_note(camera, note_for(stage));
        draw_prompt(stage);
        return false;
    }
    if (stage.result_dismissed) return false;

    const auto& [number, kept, mailed] = match.loot;
    const std::size_t rows = (kept.size() + 1) / 2 + (mailed.empty() ? 0 : (mailed.size() + 3) / 2);
    const ImVec2 size{ui::em(23), std::min(ui::em(8 + 2.12F * static_cast<float>(rows)),
                                           camera.max().y - camera.min().y)};
    ImGui::SetCursorScreenPos({(camera.min().x + camera.max().x - size.x) / 2,
                               (camera.min().y + camera.max().y - size.y) / 2});
    const ui::Panel panel("result", size);
    const std::optional<battle::Team> winner = match.sim().winner();
    const bool won = winner == player_team;
    ui::label(won      ? tr("Victory")
              : winner ? tr("Defeat")
                       : tr("Draw"),
              won ? ui::color::gold : ui::color::red, ui::TextSize::title);
    ui::paragraph(rows > 0 ? tr("The loot is yours.")
                  : won    ? tr("Only the first live win pays loot.")
                           : tr("Better gear and your orders will help."));
    draw_loot(stage, "kept", kept);
    if (!mailed.empty())
        ui::paragraph(tr("Your bag is full. These went to the mail:"), ui::color::gold);
    draw_loot(stage, "mailed", mailed);
    const bool again = ui::primary_button(tr("Fight again"));
    offer_focus(stage, Stage::Cue::fight_again);
    ImGui::SameLine();
    if (uikit::imgui::button(tr("Open bag"))) stage.context.send(OpenScreen{"bag"});
    ImGui::SameLine();
    if (uikit::imgui::button(tr("Look around"))) stage.result_dismissed = true;
    return again;
}

}  // namespace demo
