#include <sim_bridge/inspector/detail/field_editor.hpp>

namespace sim_bridge::detail {
namespace {

/// What `Snapshot::with` takes to leave a value as it is, in names.
std::string editable_text(const Namer& namer, const Value& value) {
    if (Part held; value.kind() == Kind::variant && Parts(value).next(held))
        return std::string(held.name);
    if (value.kind() == Kind::list) return std::to_string(value.size());
    return value.kind() > Kind::list ? "{}" : namer.text(value, std::string::npos);
}

bool is_editable(const Value& value) {
    if (value.kind() == Kind::list) return value.held().type().count == 0;
    return (value.kind() != Kind::map && value.kind() != Kind::record) ||
           value.type().kind == Kind::optional;
}

}  // namespace

void FieldEditor::open(const Snapshot& original, const Snapshot& edited, std::string_view chosen) {
    original_ = original;
    edited_ = edited;
    ++version_;
    chosen_ = chosen;
    problem_.clear();
    typed_ = false;
}

void FieldEditor::draw(const Namer& world, std::string_view under) {
    const float width = ImGui::GetContentRegionAvail().x;
    const uikit::Translation hint = tr_("Click a value to change it. A list takes its new length.");
    const char* footer = problem_.empty() ? hint.c_str() : problem_.c_str();
    const float footer_height =
        ImGui::CalcTextSize(footer, nullptr, false, width).y + ImGui::GetStyle().ItemSpacing.y;
    typing_ = false;
    const auto box = [&](const Value& value) { return draw_box(world, value); };
    const auto click = tree_.draw({.namer = world,
                                   .value = edited_.find(under),
                                   .path = under,
                                   .chosen = chosen_,
                                   .counterpart = original_.find(under),
                                   .editor = box},
                                  ImGui::GetContentRegionAvail().y - footer_height);
    problem_.empty() ? draw_hint(hint) : draw_problem(problem_);

    if (!typing_ && problem_.empty()) commit(world);
    if (click) {
        chosen_ = click->path;
        typed_ = false;
        wants_focus_ = true;
    }
}

bool FieldEditor::draw_box(const Namer& world, const Value& value) {
    if (!is_editable(value)) return false;
    if (!typed_) text_ = editable_text(world, value);
    const Kind kind = value.kind();
    const bool has_choices = world.is_named(value) || kind == Kind::enumeration ||
                             kind == Kind::variant || kind == Kind::boolean;
    ImGui::SetNextItemWidth(-1 - (has_choices ? ImGui::GetFrameHeight() : 0));
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    if (imgui::search_box("value", text_, tr_("New value"))) {
        typed_ = true;
        problem_.clear();
    }
    typing_ = ImGui::IsItemActive();
    if (has_choices) draw_choices(world, value);
    return true;
}

void FieldEditor::draw_choices(const Namer& world, const Value& value) {
    ImGui::SameLine(0, 0);
    if (!ImGui::BeginCombo("##choices", nullptr,
                           ImGuiComboFlags_NoPreview | ImGuiComboFlags_PopupAlignLeft))
        return;
    if (ImGui::IsWindowAppearing()) {
        choices_ = world.choices(value);
        if (value.kind() == Kind::boolean) choices_ = {"false", "true"};
        if (choices_.empty() && value.kind() != Kind::optional) {
            for (const Member& member : value.held().type().members)
                choices_.push_back(member.name);
        }
    }
    draw_rows_in_view(choices_.size(), [&](std::size_t i) {
        const std::string& choice = choices_[i];
        if (imgui::selectable(choice, choice == text_)) {
            text_ = choice;
            typed_ = true;
            problem_.clear();
        }
    });
    ImGui::EndCombo();
}

bool FieldEditor::commit(const Namer& world) {
    if (!typed_) return true;
    // Setting a variant to the alternative that it holds would clear it.
    const bool is_same = text_ == editable_text(world, edited_.find(chosen_));
    typed_ = !is_same && !set(world, chosen_, text_);
    return !typed_;
}

bool FieldEditor::set(const Namer& world, std::string_view path, std::string_view text) {
    const auto raw = world.raw_text(edited_.find(path), text);
    auto result = raw ? edited_.with(path, *raw) : raw.error();
    problem_ = result ? "" : result.error().message();
    if (!result) return false;
    edited_ = *std::move(result);
    ++version_;
    return true;
}

}  // namespace sim_bridge::detail
