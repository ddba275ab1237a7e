#include <sim_bridge/inspector/detail/panels.hpp>

namespace sim_bridge::detail {
namespace {

/// Conditions on the state's own fields, each of which would be accepted.
std::vector<std::string> example_conditions(const Namer& namer) {
    std::string comparison;
    std::string equality;
    std::string change;
    const auto consider = [&](const std::string& path, const Value& value) {
        if (value.kind() > Kind::text) return;
        const std::string text = namer.text(value);
        const bool is_word = namer.is_named(value) || value.kind() == Kind::enumeration;
        if (is_word && equality.empty() && text != "none" && !namer.reference(value)) {
            equality = path + " == " + text;
        } else if (!is_word && comparison.empty() && value.number().value_or(0) > 1) {
            comparison = path + " < " + text;
        } else if (change.empty()) {
            change = path + " changes";
        }
    };
    if (const auto tables = find_tables(namer.state()); !tables.empty()) {
        const TableLayout& table = tables[main_table(namer, tables)];
        Part row;
        Parts(namer.state().find(table.path)).next(row);
        for (const std::string& column : table.columns) {
            consider(table.path + (column.empty() ? "[*]" : "[*].") + column,
                     row.value.find(column));
        }
    }
    if (namer.state().kind() == Kind::record) {
        namer.state().each(
            [&](const Part& field) { consider(std::string(field.name), field.value); });
    }
    std::vector examples{comparison, equality, change};
    std::erase_if(examples, [&](const std::string& text) {
        auto condition = Condition::parse(text);
        return !condition || !condition->resolve(namer);
    });
    return examples;
}

}  // namespace

BreakpointPanel::BreakpointPanel(PanelContext& context)
    : Panel(context),
      steps_(context.timeline.subscribe<Stepped>([this](const Stepped& step) { check(step); })) {}

uikit::Result<> BreakpointPanel::add(std::string_view text) {
    auto condition = Condition::parse(text);
    if (!condition) return condition.error();
    if (auto known = condition->resolve(context_.namer); !known) return known;
    add(std::string(text), *std::move(condition));
    return {};
}

void BreakpointPanel::add(std::string text, Condition condition) {
    std::erase_if(breakpoints_, [&](const Breakpoint& other) { return other.text == text; });
    breakpoints_.push_back({std::move(text), std::move(condition)});
}

void BreakpointPanel::check(const Stepped& step) {
    if (step.seeking || breakpoints_.empty()) return;
    context_.sync();
    Namer before(context_.namer.names(), context_.timeline.previous_state().root());
    for (const Breakpoint& breakpoint : breakpoints_) {
        if (!breakpoint.enabled) continue;
        context_.spend(context_.cost_of_tick() / 2);
        const auto start = breakpoint.condition.starts_to_hold(before, context_.namer);
        if (!start) continue;
        context_.timeline.pause();
        context_.choose_field(*start);
        context_.stop_tick = step.tick;
        context_.stop_reason =
            phrase("Stopped: {0} went from {1} to {2}", start->label,
                   context_.text_of(*start, before, context_.known_tick(step.tick - 1)),
                   context_.text_of(*start, context_.namer, step.tick));
        return;
    }
}

void BreakpointPanel::draw() {
    leave_room_for(tr_("Add"));
    imgui::search_box("condition", typed_, tr_("Condition"));
    const bool entered = was_entered();
    if (next_button(tr_("Add")) || entered) {
        const auto added = add(typed_);
        problem_ = added ? "" : added.error().message();
        if (added) typed_.clear();
    }
    draw_problem(problem_);

    for (std::size_t i = 0; i < breakpoints_.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const bool removed = imgui::button(tr_("Remove"));
        ImGui::SameLine();
        ImGui::Checkbox(imgui::Label(breakpoints_[i].text).c_str(), &breakpoints_[i].enabled);
        ImGui::PopID();
        if (removed) breakpoints_.erase(breakpoints_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    draw_examples();
}

void BreakpointPanel::draw_examples() {
    if (keep_if_new(revision_, context_.revision())) examples_ = example_conditions(context_.namer);
    draw_hint(tr_("Play pauses when a condition starts to hold. Click an example to edit it."));
    for (const std::string& example : examples_) {
        ImGui::PushStyleColor(ImGuiCol_Text, link_color);
        if (imgui::selectable(example)) typed_ = example;
        ImGui::PopStyleColor();
    }
}

}  // namespace sim_bridge::detail
