#include <sim_bridge/inspector/inspector.hpp>

#include <sim_bridge/inspector/detail/panels.hpp>
#include <uikit/imgui/canvas.hpp>

#include <imgui.h>

#include <algorithm>

namespace sim_bridge {
namespace {

/// A bar between two panes, which drags the share of `whole` that one of them takes. `direction` is
/// the way in which that pane grows.
void draw_splitter(const char* id, ImVec2 size, ImVec2 direction, float whole, float& share) {
    uikit::imgui::canvas(id, {std::max(size.x, 1.0F), std::max(size.y, 1.0F)},
                         uikit::imgui::CanvasKeys::pass);
    const bool held = ImGui::IsItemActive();
    if (held || ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(direction.x != 0 ? ImGuiMouseCursor_ResizeEW
                                               : ImGuiMouseCursor_ResizeNS);
        ImGui::GetWindowDrawList()->AddRectFilled(
            ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
            ImGui::GetColorU32(ImGuiCol_SeparatorHovered, 0.4F));
    }
    if (!held || ImGui::IsItemActivated()) return;
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    share =
        std::clamp(share + (moved.x * direction.x + moved.y * direction.y) / whole, 0.05F, 0.7F);
}

}  // namespace

struct Inspector::Panels {
    Panels(AnyTimeline& inspected, uikit::Translator tr) : context(inspected, std::move(tr)) {}

    template <class Panel, class... Arguments>
    void draw(Panel& panel, Arguments... arguments) {
        context.begin_panel();
        ImGui::PushID(&panel);
        panel.draw(arguments...);
        ImGui::PopID();
    }

    template <class Panel>
    void draw_tab(const uikit::Translation& title, Panel& panel, bool bring_forward = false) {
        if (!ImGui::BeginTabItem(uikit::imgui::Label(title).c_str(), nullptr,
                                 bring_forward ? ImGuiTabItemFlags_SetSelected : 0)) {
            return;
        }
        if (ImGui::BeginChild("page")) draw(panel);
        ImGui::EndChild();
        ImGui::EndTabItem();
    }

    void draw_tabs(uikit::CallbackRef<void()> more_tabs) {
        if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_FittingPolicyScroll)) return;
        const detail::Tab wanted = std::exchange(context.tab_to_open, detail::Tab::none);
        if (wanted == detail::Tab::diff) diff.show_runs();
        const uikit::Translator& tr = context.tr;
        draw_tab(tr("Entities"), entities);
        more_tabs();
        draw_tab(tr("Events"), events);
        draw_tab(tr("Plots"), plots, wanted == detail::Tab::plots);
        draw_tab(tr("Breakpoints"), breakpoints, wanted == detail::Tab::breakpoints);
        draw_tab(tr("Diff"), diff, wanted == detail::Tab::diff);
        if (context.timeline.has_sim()) draw_tab(tr("What if"), what_if);
        ImGui::EndTabBar();
    }

    detail::PanelContext context;
    detail::LanesPanel lanes{context};
    detail::TransportPanel transport{context, lanes};
    detail::WorldPanel world{context};
    detail::EntityPanel entities{context};
    detail::EventPanel events{context};
    detail::PlotPanel plots{context};
    detail::BreakpointPanel breakpoints{context};
    detail::FieldsPanel fields{context, plots, breakpoints};
    detail::DiffPanel diff{context};
    detail::WhatIfPanel what_if{context};

    // The parts of the window that `Inspector::draw` gives to each.
    float world_share = 0.28F;
    float fields_share = 0.27F;
    float lanes_share = 0.34F;
};

Inspector::Inspector(AnyTimeline& timeline, uikit::Translator tr)
    : panels_(std::make_unique<Panels>(timeline, std::move(tr))) {}
Inspector::Inspector(Inspector&&) noexcept = default;
Inspector& Inspector::operator=(Inspector&&) noexcept = default;
Inspector::~Inspector() = default;

void Inspector::set_translator(uikit::Translator tr) noexcept {
    panels_->context.tr = std::move(tr);
}

void Inspector::draw() {
    draw_with([] {});
}

void Inspector::draw_with(uikit::CallbackRef<void()> more_tabs) {
    Panels& panels = *panels_;
    ImGui::PushID(&panels);
    panels.draw(panels.transport);
    const ImVec2 free = ImGui::GetContentRegionAvail();
    const ImVec2 room{std::max(free.x, 1.0F), std::max(free.y, 1.0F)};
    const float gap = detail::ems(0.6F);
    const Replay& replay = panels.context.timeline.replay();
    const bool has_lanes = !replay.event_kinds().empty() || !replay.names().empty();
    const float timeline_height = has_lanes ? room.y * panels.lanes_share : 0;
    const float height =
        std::max(room.y - std::max(timeline_height, 2 * ImGui::GetFrameHeight()) - gap, 1.0F);

    if (panels.world.has_picture()) {
        if (ImGui::BeginChild("world", {room.x * panels.world_share, height})) draw_world();
        ImGui::EndChild();
        ImGui::SameLine(0, 0);
        draw_splitter("world_edge", {gap, height}, {1, 0}, room.x, panels.world_share);
        ImGui::SameLine(0, 0);
    }
    if (ImGui::BeginChild("tools", {-room.x * panels.fields_share - gap, height})) {
        panels.draw_tabs(more_tabs);
    }
    ImGui::EndChild();
    ImGui::SameLine(0, 0);
    draw_splitter("fields_edge", {gap, height}, {-1, 0}, room.x, panels.fields_share);
    ImGui::SameLine(0, 0);
    if (ImGui::BeginChild("fields", {0, height})) draw_fields();
    ImGui::EndChild();

    draw_splitter("lanes_edge", {room.x, gap / 2}, {0, -1}, room.y, panels.lanes_share);
    if (ImGui::BeginChild("timeline", {}, false,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
        panels.draw(panels.lanes, true);
    }
    ImGui::EndChild();
    ImGui::PopID();
}

void Inspector::draw_timeline() {
    panels_->draw(panels_->transport);
    panels_->draw(panels_->lanes, false);
}

void Inspector::draw_world() {
    panels_->draw(panels_->world);
}

void Inspector::draw_entities() {
    panels_->draw(panels_->entities);
}

void Inspector::draw_events() {
    panels_->draw(panels_->events);
}

void Inspector::draw_fields() {
    panels_->draw(panels_->fields);
}

void Inspector::draw_plots() {
    panels_->draw(panels_->plots);
}

void Inspector::draw_breakpoints() {
    panels_->draw(panels_->breakpoints);
}

void Inspector::draw_diff() {
    panels_->draw(panels_->diff);
}

void Inspector::draw_what_if() {
    panels_->draw(panels_->what_if);
}

std::string_view Inspector::selection() const {
    detail::PanelContext& context = panels_->context;
    context.sync();
    const bool leads_elsewhere = context.selection.moves && !context.selection.find(context.namer);
    return leads_elsewhere ? std::string_view() : context.selection.path;
}

void Inspector::select(std::string_view path) {
    detail::PanelContext& context = panels_->context;
    context.sync();
    context.select(detail::FieldRef::of(context.namer, path));
}

std::optional<std::uint64_t> Inspector::selected_entity(std::string_view table) const {
    detail::PanelContext& context = panels_->context;
    context.sync();
    const EntityRef selected = context.selection.entity;
    if (!selected || selected != context.namer.entity(table, selected.id)) return std::nullopt;
    return selected.id;
}

void Inspector::select_entity(std::string_view table, std::uint64_t id) {
    detail::PanelContext& context = panels_->context;
    context.sync();
    const EntityRef entity = context.namer.entity(table, id);
    if (UIKIT_EXPECT(entity, uikit::detail::concat(
                                 "Inspector::select_entity: no table of entities is called ",
                                 uikit::detail::in_quotes(table)))) {
        context.select(entity);
    }
}

void Inspector::plot(std::string_view path) {
    panels_->context.sync();
    panels_->plots.add(path);
}

uikit::Result<> Inspector::break_when(std::string_view condition) {
    panels_->context.sync();
    return panels_->breakpoints.add(condition);
}

void Inspector::compare_with(const AnyTimeline& other, std::string_view this_title,
                             std::string_view other_title) {
    using detail::phrase;
    panels_->context.compare_with(
        other, {this_title.empty() ? phrase("This run") : phrase("{0}", this_title),
                other_title.empty() ? phrase("The other run") : phrase("{0}", other_title)});
    panels_->diff.show_runs();
    panels_->fields_share = std::max(panels_->fields_share, 0.32F);  // for its third column
}

const Comparison* Inspector::comparison() const noexcept {
    const auto& other = panels_->context.other;
    return other ? &other->comparison : nullptr;
}

bool Inspector::busy() const noexcept {
    const int frame = panels_->context.busy_frame;
    return frame >= 0 && frame >= ImGui::GetFrameCount() - 1;
}

}  // namespace sim_bridge
