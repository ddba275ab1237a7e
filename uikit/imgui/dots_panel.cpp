#include <uikit/imgui/dots_panel.hpp>

#include <uikit/core/message.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/panel_parts.hpp>
#include <uikit/red_dot/red_dots.hpp>
#include <uikit/search/search_query.hpp>

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace uikit::imgui {

struct DotsPanel::State {
    static constexpr std::size_t most_lines = 200;

    /// A node has a row for each path that leads to it, so rows are known by a hash of the path.
    struct Row {
        Dot node;
        int depth;
        std::uint64_t path;
    };

    void draw(RedDots& dots, const Translator& tr) {
        ImGui::SetNextItemWidth(detail::ems(12));
        bool changed = search_box("nodes", query, tr("Search"));
        bool debug = dots.debug();
        if (detail::next_checkbox(tr("Why on hover"), debug)) dots.set_debug(debug);
        bool recording = dots.recording();
        if (detail::next_checkbox(tr("Record changes"), recording)) dots.set_recording(recording);
        if (detail::next_button(tr("Audit"))) audit = dots.audit();
        if (detail::next_button(tr("Recount all"))) {
            dots.mark_all_dirty();
            audit.reset();
        }
        if (detail::next_button(tr("Copy Graphviz"))) {
            ImGui::SetClipboardText(dots.to_graphviz().c_str());
        }

        if (std::exchange(graph, &dots) != &dots) {
            audit.reset();
            changed = true;
        }
        if (std::exchange(revision, dots.revision()) != dots.revision()) changed = true;
        if (std::exchange(folded, false) || changed) find_rows(dots);
        draw_switches(dots, tr);

        tree.set_row_size(ImGui::GetTextLineHeightWithSpacing());
        const float tree_height = std::max(ImGui::GetContentRegionAvail().y * 0.5F, 1.0F);
        list("tree", tree,
             [&](Index row) { draw_row(dots, rows[static_cast<std::size_t>(row)], tr); },
             {.size = {0, tree_height}, .border = true, .empty_text = tr("No nodes")});
        if (ImGui::BeginChild("answers")) {
            draw_audit(tr);
            if (dots.contains(selected)) {
                draw_force(dots, tr);
                draw_history(dots, tr);
                draw_why(dots, tr);
            } else {
                text_disabled(tr("Select a node to see why it is lit."));
            }
        }
        ImGui::EndChild();
    }

    void find_rows(const RedDots& dots) {
        const SearchQuery wanted(query);
        std::vector<Dot> tops;
        switches.clear();
        for (const Dot node : dots.nodes()) {
            const DotInfo info = dots.info(node);
            if (info.switch_bit != no_switch) switches.insert(info.switch_bit);
            if (wanted.empty() ? info.parent_count == 0 : wanted.matches(info.name)) {
                tops.push_back(node);
            }
        }
        rows.clear();
        add_rows(dots, std::move(tops), 0, 0);
        tree.set_count(static_cast<Index>(rows.size()));
    }

    void add_rows(const RedDots& dots, std::vector<Dot> nodes, int depth, std::uint64_t above) {
        const auto order = [&](Dot node) {
            const DotInfo info = dots.info(node);
            return std::pair(!info.is_collection, info.name);
        };
        std::sort(nodes.begin(), nodes.end(), [&](Dot a, Dot b) { return order(a) < order(b); });
        for (const Dot node : nodes) {
            const std::uint64_t path = (above ^ node.to_uint64()) * 0x9E3779B97F4A7C15U;
            rows.push_back({node, depth, path});
            if (open.contains(path)) add_rows(dots, dots.children(node), depth + 1, path);
        }
    }

    void draw_row(const RedDots& dots, const Row& row, const Translator& tr) {
        const DotInfo info = dots.info(row.node);
        ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                   ImGuiTreeNodeFlags_OpenOnArrow |
                                   ImGuiTreeNodeFlags_OpenOnDoubleClick;
        if (info.child_count == 0) flags |= ImGuiTreeNodeFlags_Leaf;
        if (row.node == selected) flags |= ImGuiTreeNodeFlags_Selected;

        const float indent = static_cast<float>(row.depth) * ImGui::GetStyle().IndentSpacing;
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + indent);
        ImGui::SetNextItemOpen(open.contains(row.path));
        tree_node(info.name, flags);
        if (ImGui::IsItemActivated()) {
            selected = row.node;
            if (info.forced) value_to_force = info.value;
        }
        if (ImGui::IsItemToggledOpen()) {
            if (open.erase(row.path) == 0) open.insert(row.path);
            folded = true;
        }
        draw_state(info, dots.top(row.node), tr);
    }

    static void draw_state(const DotInfo& info, DotTop top, const Translator& tr) {
        const auto note = [](std::string_view words, ImVec4 color) {
            ImGui::SameLine();
            text(words, color);
        };
        if (info.value > 0) note(std::to_string(info.value), detail::bad_color);
        if (top.count < info.value) {  // which is what a badge shows
            note(tr("({0} {1})", top.count, kind_name(top.kind, tr).c_str()),
                 detail::quiet_color());
        } else if (info.kind != DotKind::plain) {
            note(kind_name(info.kind, tr), detail::quiet_color());
        }
        if (info.combine == Combine::any) note(tr("counts as one"), detail::quiet_color());
        if (info.switch_bit != no_switch) {
            note(info.on ? tr("switch {0}", info.switch_bit)
                         : tr("switch {0}, off", info.switch_bit),
                 detail::quiet_color());
        }
        if (info.on && !info.open) note(tr("closed"), detail::notice_color);
        if (info.forced) note(tr("forced"), detail::notice_color);
        if (info.dirty) note(tr("dirty"), detail::notice_color);
    }

    static Translation kind_name(DotKind kind, const Translator& tr) {
        if (kind == DotKind::reward) return tr("reward");
        return kind == DotKind::fresh ? tr("new") : tr("kind {0}", static_cast<int>(kind));
    }

    void draw_switches(RedDots& dots, const Translator& tr) const {
        if (switches.empty() || !ImGui::CollapsingHeader(Label(tr("Switches")).c_str())) return;
        for (const int bit : switches) {
            bool on = dots.switch_on(bit);
            const Translation name = tr("bit {0}", bit);
            if (bit != *switches.begin()) detail::same_line_if_room(detail::checkbox_width(name));
            ImGui::PushID(bit);
            if (ImGui::Checkbox(Label(name).c_str(), &on)) dots.set_switch(bit, on);
            ImGui::PopID();
        }
    }

    void draw_audit(const Translator& tr) const {
        if (!audit) return;
        if (audit->empty()) text(tr("The audit found no fault."), detail::good_color);
        for (const DotFault& fault : std::span(*audit).first(std::min(audit->size(), most_lines))) {
            text_wrapped(describe(fault, tr), detail::notice_color);
        }
        if (audit->size() > most_lines) text_disabled(tr("and more"));
        ImGui::Separator();
    }

    static Translation describe(const DotFault& fault, const Translator& tr) {
        const std::string name = uikit::detail::in_quotes(fault.name);
        if (fault.kind == DotFault::Kind::stale) {
            return tr("{0} was not marked dirty: cached {1}, actual {2}", name, fault.cached,
                      fault.actual);
        }
        return fault.kind == DotFault::Kind::unknown_name
                   ? tr("{0} is waited for, but no node has that name", name)
                   : tr("{0} is lit, but no menu shows it", name);
    }

    void draw_force(RedDots& dots, const Translator& tr) {
        const DotInfo info = dots.info(selected);
        bool forced = info.forced;
        bool changed = ImGui::Checkbox(Label(tr("Force to")).c_str(), &forced);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(detail::ems(8));
        constexpr std::int64_t step = 1;
        changed |=
            ImGui::InputScalar("##forced", ImGuiDataType_S64, &value_to_force, &step) && forced;
        value_to_force = std::clamp<std::int64_t>(value_to_force, 0, RedDots::max_count);
        if (changed) dots.force(selected, forced ? std::optional(value_to_force) : std::nullopt);
    }

    void draw_history(const RedDots& dots, const Translator& tr) const {
        const std::vector<DotChange> changes = dots.history(selected);
        if (!changes.empty()) text_disabled(tr("Last changes"));
        for (const DotChange& change : changes) {
            std::string cause = uikit::detail::printable(change.cause);
            if (change.origin != dots.info(selected).name) {
                cause += " > " + uikit::detail::printable(change.origin);
            }
            text_wrapped(change.others == 0
                             ? tr("Flush {0}: {1} to {2}, by {3}", change.flush, change.before,
                                  change.after, cause)
                             : tr("Flush {0}: {1} to {2}, by {3} and {4} more", change.flush,
                                  change.before, change.after, cause, change.others));
        }
    }

    void draw_why(const RedDots& dots, const Translator& tr) const {
        const std::vector<DotReason> reasons = dots.why(selected, most_lines + 1);
        const std::string name = uikit::detail::in_quotes(dots.info(selected).name);
        text_disabled(reasons.empty() || reasons.front().value == 0 ? tr("Nothing lights {0}", name)
                                                                    : tr("What lights {0}", name));
        for (std::size_t i = 0; i < std::min(reasons.size(), most_lines); ++i)
            text_wrapped(reasons[i].text);
        if (reasons.size() > most_lines) text_disabled(tr("and more"));
    }

    const RedDots* graph = nullptr;  // only compared
    std::uint64_t revision = 0;
    std::string query;
    std::vector<Row> rows;
    std::set<std::uint64_t> open;
    std::set<int> switches;
    bool folded = false;
    Dot selected;
    std::int64_t value_to_force = 1;
    std::optional<std::vector<DotFault>> audit;
    VirtualList tree;
};

DotsPanel::DotsPanel() : state_(std::make_unique<State>()) {}
DotsPanel::DotsPanel(DotsPanel&&) noexcept = default;
DotsPanel& DotsPanel::operator=(DotsPanel&&) noexcept = default;
DotsPanel::~DotsPanel() = default;

void DotsPanel::draw(RedDots& dots, const Translator& tr) {
    ImGui::PushID(state_.get());
    state_->draw(dots, tr);
    ImGui::PopID();
}

}  // namespace uikit::imgui
