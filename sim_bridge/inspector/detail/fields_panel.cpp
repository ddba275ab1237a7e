#include <sim_bridge/inspector/detail/panels.hpp>

#include <algorithm>

namespace sim_bridge::detail {

void FieldsPanel::draw() {
    draw_title();
    find_values();
    if (!value_) {
        draw_hint(context_.other && counterpart_ ? tr_("At this tick it exists only in {0}.",
                                                       context_.other->titles[1].in(tr_))
                                                 : tr_("It does not exist at this tick."));
    }
    const bool only_there = !value_ && context_.other && counterpart_;
    if (!value_ && !only_there) return;
    const Namer& namer = only_there ? context_.other->namer : context_.namer;
    const Value value = only_there ? counterpart_ : value_;
    if (next_button(tr_("Copy JSON"))) ImGui::SetClipboardText(namer.to_json(value).c_str());

    const auto click =
        tree_.draw({.namer = namer,
                    .value = value,
                    .path = shown_path_,
                    .chosen = context_.field.path,
                    .counterpart = counterpart_,
                    .other_run = context_.other && !only_there ? &*context_.other : nullptr},
                   ImGui::GetContentRegionAvail().y - footer_height_);
    if (click && click->link) {
        context_.select(click->link);
    } else if (click) {
        context_.field = FieldRef::of(namer, click->path);
    }
    const float top = ImGui::GetCursorPosY();
    if (!context_.field.empty()) draw_chosen_field();
    footer_height_ = ImGui::GetCursorPosY() - top;
}

void FieldsPanel::draw_title() {
    ImGui::BeginDisabled(!context_.has_earlier());
    if (ImGui::ArrowButton("earlier", ImGuiDir_Left)) context_.select_earlier();
    ImGui::EndDisabled();
    imgui::tooltip(tr_("The selection before this one"));
    const FieldRef& selection = context_.selection;
    if (selection.empty()) return next_text(tr_("Whole state"));
    if (selection.entity && selection.path.size() == selection.row_size) {
        next_text(context_.name_of(selection.entity), notice_color);
    } else {
        next_text(selection.label);
    }
    if (next_button(tr_("All"))) context_.select(FieldRef{});
}

void FieldsPanel::find_values() {
    const FieldRef& selection = context_.selection;
    if (look_ == context_.look() && found_.path == selection.path &&
        found_.entity == selection.entity) {
        return;
    }
    look_ = context_.look();
    found_ = selection;
    value_ = selection.find(context_.namer);
    FieldRef shown = selection;
    if (!value_ && context_.other) shown.follow(context_.other->namer);
    shown_path_ = std::move(shown.path);
    counterpart_ = selection.find(
        context_.other ? context_.other->namer
                       : Namer(context_.namer.names(), context_.timeline.previous_state().root()));
}

void FieldsPanel::draw_chosen_field() {
    const FieldRef& field = context_.field;
    imgui::text_wrapped(field.label);
    if (imgui::button(tr_("Last change"))) {
        search_ = {field, context_.revision(), context_.shown_tick() + 1};
    }
    if (next_button(tr_("Break"))) {
        breakpoints_.add(field.label + " changes", Condition::on_change(field));
        context_.tab_to_open = Tab::breakpoints;
    }
    imgui::tooltip(tr_("Pause when it changes"));
    const std::string_view path = field.path;
    const Value value =
        path.starts_with(found_.path) ? value_.find(path.substr(found_.path.size())) : Value();
    if (value.number() && !context_.namer.is_named(value) && next_button(tr_("Plot")))
        plots_.add(field);

    if (search_ &&
        (search_->field.label != field.label || search_->revision != context_.revision())) {
        search_.reset();
    }
    if (search_) draw_search();
}

void FieldsPanel::draw_search() {
    if (!search_->answer) continue_search();
    if (!search_->answer) return draw_hint(tr_("Looking before tick {0}", search_->end));
    if (search_->found) {
        if (ImGui::SmallButton(imgui::Label(tr_("Go")).c_str())) context_.pause_at(*search_->found);
        ImGui::SameLine();
    }
    imgui::text_wrapped(search_->answer->in(tr_));
}

// States are cheap only in ascending order, so this reads forwards through stretches of the
// history that lie ever further back.
void FieldsPanel::continue_search() {
    Search& search = *search_;
    const Tick first = context_.timeline.replay().first_tick();
    const Tick start = context_.known_tick(std::max(search.end - search.length, first));
    if (!search.next) search.next = start;
    Namer namer(context_.namer.names());
    context_.sweep(*search.next, [&](Tick tick) {
        if (tick >= search.end || !context_.prepare(tick)) return false;
        namer.look_at(context_.state_at(tick));
        if (!namer.state()) return true;
        const std::string_view bytes = search.field.find(namer).bytes();
        if (search.bytes == bytes) return true;
        std::string text = context_.text_of(search.field, namer, tick);
        if (search.bytes) {
            search.found = tick;
            search.change = phrase("Tick {0}: from {1} to {2}", tick, search.text, text);
        }
        search.bytes = bytes;
        search.text = std::move(text);
        return true;
    });
    context_.busy_frame = ImGui::GetFrameCount();
    if (*search.next < search.end) return;
    if (search.found) {
        search.answer = search.change;
    } else if (start <= first) {
        search.answer = phrase("Unchanged since tick {0}", first);
    }
    constexpr Tick longest = 1024;
    search.length = std::min(2 * search.length, longest);
    search.end = start + 1;
    search.next.reset();
    search.bytes.reset();
}

}  // namespace sim_bridge::detail
