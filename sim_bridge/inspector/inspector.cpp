#include <sim_bridge/inspector/inspector.hpp>

#include <sim_bridge/inspector/detail/panels.hpp>

#include <imgui.h>

namespace sim_bridge {
namespace {

template <class Panel>
void draw_apart(Panel& panel) {
    ImGui::PushID(&panel);
    panel.draw();
    ImGui::PopID();
}

template <class Panel>
void draw_tab(const uikit::Translation& title, Panel& panel, bool bring_forward = false) {
    if (!ImGui::BeginTabItem(uikit::imgui::Label(title).c_str(), nullptr,
                             bring_forward ? ImGuiTabItemFlags_SetSelected : 0)) {
        return;
    }
    if (ImGui::BeginChild("page")) draw_apart(panel);
    ImGui::EndChild();
    ImGui::EndTabItem();
}

}  // namespace

struct Inspector::Panels {
    Panels(AnyTimeline& inspected, uikit::Translator tr) : context{inspected, std::move(tr)} {}

    detail::PanelContext context;
    detail::TimelinePanel timeline{context};
    detail::EntityPanel entities{context};
    detail::PlotPanel plots{context};
    detail::BreakpointPanel breakpoints{context};
    detail::FieldsPanel fields{context, plots, breakpoints};
    detail::DiffPanel diff{context};
    detail::WhatIfPanel what_if{context};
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
    ImGui::PushID(panels_.get());
    draw_timeline();
    if (ImGui::BeginChild("tools", {ImGui::GetContentRegionAvail().x * 0.62F, 0}) &&
        ImGui::BeginTabBar("tabs")) {
        const detail::Tab wanted = std::exchange(panels_->context.tab_to_open, detail::Tab::none);
        const uikit::Translator& tr = panels_->context.tr;
        draw_tab(tr("Entities"), panels_->entities);
        more_tabs();
        draw_tab(tr("Plots"), panels_->plots, wanted == detail::Tab::plots);
        draw_tab(tr("Breakpoints"), panels_->breakpoints, wanted == detail::Tab::breakpoints);
        draw_tab(tr("Diff"), panels_->diff);
        draw_tab(tr("What if"), panels_->what_if);
        ImGui::EndTabBar();
    }
    ImGui::EndChild();
    ImGui::SameLine();
    if (ImGui::BeginChild("fields")) draw_fields();
    ImGui::EndChild();
    ImGui::PopID();
}

void Inspector::draw_timeline() {
    draw_apart(panels_->timeline);
}

void Inspector::draw_entities() {
    draw_apart(panels_->entities);
}

void Inspector::draw_fields() {
    draw_apart(panels_->fields);
}

void Inspector::draw_plots() {
    draw_apart(panels_->plots);
}

void Inspector::draw_breakpoints() {
    draw_apart(panels_->breakpoints);
}

void Inspector::draw_diff() {
    draw_apart(panels_->diff);
}

void Inspector::draw_what_if() {
    draw_apart(panels_->what_if);
}

std::string_view Inspector::selection() const noexcept {
    return panels_->context.selection;
}

void Inspector::select(std::string_view path) {
    panels_->context.selection = path;
}

void Inspector::plot(std::string_view path) {
    panels_->plots.add(path);
}

uikit::Result<> Inspector::break_when(std::string_view condition) {
    return panels_->breakpoints.add(condition);
}

bool Inspector::busy() const noexcept {
    const int frame = panels_->context.busy_frame;
    return frame >= 0 && frame >= ImGui::GetFrameCount() - 1;
}

}  // namespace sim_bridge
