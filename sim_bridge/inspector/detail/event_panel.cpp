#include <sim_bridge/inspector/detail/panels.hpp>

#include <algorithm>

namespace sim_bridge::detail {
namespace {

/// So many lines are filtered in a frame whatever its budget.
constexpr std::size_t lines_for_free = 500;

/// What comes before a line's own words. Empty for an event.
uikit::Translation heading_of(const LogLine& line, const uikit::Translator& tr) {
    switch (line.sort) {
        case LogLine::Sort::note: return tr("Note");
        case LogLine::Sort::left: return tr("Player {0} left", line.player);
        case LogLine::Sort::joined: return tr("Player {0} joined", line.player);
        case LogLine::Sort::command:
            return line.player == no_player ? tr("Command") : tr("From player {0}", line.player);
        default: return tr("{0}", "");
    }
}

/// Returns the entity whose name the mouse is on.
EntityRef draw_with_links(const EventText& words, ImVec4 color) {
    EntityRef hovered;
    const std::string_view text = words.text;
    std::size_t drawn = 0;
    for (const Mention& mention : words.mentions) {
        if (mention.size == 0) continue;
        imgui::text(text.substr(drawn, mention.start - drawn), color);
        ImGui::SameLine(0, 0);
        if (draw_link(text.substr(mention.start, mention.size))) hovered = mention.entity;
        ImGui::SameLine(0, 0);
        drawn = mention.start + mention.size;
    }
    imgui::text(text.substr(drawn), color);
    return hovered;
}

}  // namespace

void EventPanel::draw() {
    // Reading can take all of a frame's budget, so it waits while the filter is far behind.
    if (filtered_ + lines_for_free >= log_.lines().size())
        log_.read(context_);
    else
        context_.busy_frame = ImGui::GetFrameCount();
    const uikit::Translation only_selection = tr_("Only the selection");
    ImGui::SetNextItemWidth(std::max(
        ImGui::GetContentRegionAvail().x - checkbox_width(only_selection) - ems(1), ems(4)));
    const bool retyped = imgui::search_box("search", typed_, tr_("Search"));
    if (retyped) query_ = uikit::SearchQuery(typed_);
    next_checkbox(only_selection, only_selection_);
    filter_lines(retyped);

    const Replay& replay = context_.timeline.replay();
    const bool is_whole = log_.first() <= replay.first_tick() && log_.next() > replay.last_tick();
    if (!is_whole) draw_hint(tr_("Ticks {0} to {1} have been read", log_.first(), log_.next() - 1));
    if (shown_.empty() && is_whole) return draw_hint(tr_("Nothing to show"));
    if (ImGui::BeginChild("lines")) draw_lines();
    ImGui::EndChild();
}

void EventPanel::filter_lines(bool retyped) {
    const Filter filter{log_.revision(), context_.hidden_kinds,
                        only_selection_ ? context_.selection.entity : EntityRef{}};
    if (keep_if_new(filter_, filter) || retyped) {
        shown_.clear();
        filtered_ = 0;
        scrolled_to_ = -1;
    }
    const std::size_t cost = query_.empty() ? 16 : 256;
    const std::size_t free_end = filtered_ + lines_for_free;
    for (; filtered_ < log_.lines().size() && (filtered_ < free_end || context_.afford(cost));
         ++filtered_) {
        if (passes(log_.lines()[filtered_])) shown_.push_back(filtered_);
    }
}

bool EventPanel::passes(const LogLine& line) const {
    const bool hidden = line.sort == LogLine::Sort::event &&
                        line.kind < context_.timeline.replay().event_kinds().size() &&
                        (filter_.hidden_kinds >> line.kind & 1U) != 0;
    if (hidden || (filter_.entity && !line.words.is_about(filter_.entity))) return false;
    return query_.empty() ||
           query_.matches({heading_of(line, tr_), line.words.kind, line.words.text});
}

void EventPanel::scroll_to_playhead() {
    const Tick playhead = context_.timeline.destination();
    if (scrolled_to_ == playhead) return;
    const auto later = std::ranges::upper_bound(
        shown_, playhead, {}, [&](std::size_t index) { return log_.lines()[index].tick; });
    const auto above = static_cast<float>(later - shown_.begin());
    ImGui::SetScrollY(std::max(
        above * ImGui::GetTextLineHeightWithSpacing() - ImGui::GetWindowHeight() * 0.7F, 0.0F));
    // Until the lines after the playhead have been read, the list may not reach that far.
    const bool is_complete = filtered_ == log_.lines().size() && log_.next() > playhead;
    if (later != shown_.end() || is_complete) scrolled_to_ = playhead;
}

void EventPanel::draw_lines() {
    scroll_to_playhead();
    const float tick_width =
        text_width(std::to_string(context_.timeline.replay().last_tick())) + ems(0.8F);
    std::optional<std::pair<Tick, EntityRef>> picked;
    const auto draw_row = [&](std::size_t row) {
        const LogLine& line = log_.lines()[shown_[row]];
        ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_Header, 0.4F));
        const bool clicked = begin_clickable_line(line.tick == context_.timeline.tick());
        ImGui::PopStyleColor();
        const bool hovered = ImGui::IsItemHovered();
        EntityRef entity = draw_line(line, tick_width);
        const float window_end = ImGui::GetWindowPos().x + ImGui::GetWindowWidth() - ems(1);
        if (hovered && ImGui::GetItemRectMax().x > window_end) show_tooltip(line.words.text);
        if (!clicked) return;
        // A click beside the links takes the first, unless the selection is among them.
        if (!entity && !line.words.mentions.empty() &&
            !line.words.is_about(context_.selection.entity)) {
            entity = line.words.mentions.front().entity;
        }
        picked.emplace(line.tick, entity);
    };
    draw_rows_in_view(shown_.size(), draw_row, ImGui::GetTextLineHeightWithSpacing());
    if (!picked) return;
    context_.pause_at(picked->first);
    scrolled_to_ = picked->first;  // so that the line stays under the mouse
    if (picked->second) context_.select(picked->second);
}

EntityRef EventPanel::draw_line(const LogLine& line, float tick_width) const {
    const float left = ImGui::GetCursorPosX();
    imgui::text_disabled(std::to_string(line.tick));
    ImGui::SameLine(left + tick_width);
    const bool is_event = line.sort == LogLine::Sort::event;
    if (!is_event) {
        imgui::text(heading_of(line, tr_), notice_color);
        ImGui::SameLine();
    }
    if (!line.words.kind.empty()) {
        imgui::text(line.words.kind, is_event ? nth_color(line.kind) : plain_color());
        ImGui::SameLine();
    }
    return draw_with_links(line.words,
                           line.tick > context_.timeline.tick() ? quiet_color() : plain_color());
}

}  // namespace sim_bridge::detail
