#include <sim_bridge/battle_view/why_panels.hpp>

#include <sim_bridge/sim/math/decimal.hpp>
#include <uikit/imgui/panel_parts.hpp>

#include <imgui.h>

#include <algorithm>

namespace sim_bridge::battle_view {
namespace {

namespace imgui = uikit::imgui;
namespace panel = uikit::imgui::detail;

/// A name at the left, and its value at the right edge.
void named_value(std::string_view name, std::string_view value,
                 ImVec4 name_color = panel::plain_color()) {
    imgui::text(name, name_color);
    ImGui::SameLine();

    ImGui::SetCursorPosX(
        ImGui::GetCursorPosX() +
        std::max(ImGui::GetContentRegionAvail().x - panel::text_width(value), 0.0F));
    imgui::text(value);
}

/// Indents by less than a tree node does, since these panels are often narrow.
class [[nodiscard]] Inset {
public:
    explicit Inset(float levels = 1)
        : width_(std::max(levels * 0.7F * ImGui::GetFontSize(), 1.0F)) {
        ImGui::Indent(width_);
    }
    Inset(const Inset&) = delete;
    Inset& operator=(const Inset&) = delete;
    ~Inset() { ImGui::Unindent(width_); }

private:
    float width_;
};

ImVec4 tint_of(NodeStatus status) {
    switch (status) {
        case NodeStatus::running: return panel::notice_color;
        case NodeStatus::success: return panel::good_color;
        case NodeStatus::failure: return panel::bad_color;
        default: return panel::quiet_color();
    }
}

uikit::Translation word_for(NodeStatus status, const uikit::Translator& tr) {
    switch (status) {
        case NodeStatus::running: return tr("running");
        case NodeStatus::success: return tr("succeeded");
        case NodeStatus::failure: return tr("failed");
        default: return tr("");
    }
}

/// Translates a name that is its own id, such as a tree's or a formula step's.
const char* content_text(const std::string& text, const uikit::Translator& tr) {
    return tr.translate(text.c_str(), text);
}

void draw_tree(const Wording& words, const battle::TreeView& tree) {
    const uikit::Translator& tr = words.translator();
    imgui::text(content_text(std::string(tree.shape.name()), tr));
    if (!ImGui::BeginTable("nodes", 2)) return;
    ImGui::TableSetupColumn(
        "node", ImGuiTableColumnFlags_WidthStretch | ImGuiTableColumnFlags_IndentEnable);
    ImGui::TableSetupColumn(
        "status", ImGuiTableColumnFlags_WidthFixed,
        std::max(panel::text_width(tr("succeeded")), panel::text_width(tr("{0} left", 100))));
    const auto now = static_cast<std::uint32_t>(words.battle().tick());
    for (std::size_t index = 0; index < tree.shape.nodes().size(); ++index) {
        const TreeNode& node = tree.shape.nodes()[index];
        const NodeStatus status = tree.shape.status(tree.cursor, index);
        ImGui::TableNextColumn();
        {
            const Inset inset(static_cast<float>(node.depth));
            imgui::text_wrapped(content_text(node.text, tr), status == NodeStatus::idle
                                                                 ? panel::quiet_color()
                                                                 : panel::plain_color());
        }
        ImGui::TableNextColumn();
        if (const auto left = tree.shape.ticks_left(tree.cursor, index, now)) {
            imgui::text(tr("{0} left", *left), tint_of(status));
        } else {
            imgui::text(word_for(status, tr), tint_of(status));
        }
    }
    ImGui::EndTable();
}

void draw_scope(const Wording& words, Entity entity, Entity root, bool attached) {
    const uikit::Translator& tr = words.translator();
    const World& world = words.battle().world();
    const battle::Origin origin = words.battle().origin(entity);
    std::string text = world.describe(entity);
    const std::string kind = text.substr(0, text.rfind(' '));
    text = tr("{0} {1}", content_text(kind, tr), slot_of(entity));
    if (!origin.name.english.empty()) text = tr("{0}: {1}", text, words.of(origin, root));
    if (attached) text = tr("{0} (attached)", text);

    const bool leaf = world.owned(entity).empty() && world.attached(entity).empty();
    ImGui::PushID(static_cast<int>(entity.generation));
    const bool open =
        ImGui::TreeNodeEx("##scope", (leaf ? ImGuiTreeNodeFlags_Leaf : ImGuiTreeNodeFlags_None) |
                                         (entity == root || table_of(entity) != table_of(root)
                                              ? ImGuiTreeNodeFlags_DefaultOpen
                                              : ImGuiTreeNodeFlags_None) |
                                         ImGuiTreeNodeFlags_NoTreePushOnOpen);
    ImGui::SameLine();
    imgui::text_wrapped(text);
    if (open) {
        const Inset inset;
        for (const Entity child : world.owned(entity)) draw_scope(words, child, root, false);
        for (const Entity child : world.attached(entity)) {
            // One whose owner is this entity, or hangs on it, is shown under that owner.
            const Entity owner = world.ties(child).owner;
            const Ties above = world.ties(owner);
            if (owner != entity && above.owner != entity && above.host != entity) {
                draw_scope(words, child, root, true);
            }
        }
    }
    ImGui::PopID();
}

bool section(const uikit::Translation& title) {
    return ImGui::CollapsingHeader(imgui::Label(title).c_str(), ImGuiTreeNodeFlags_DefaultOpen);
}

}  // namespace

void draw_restraints(const Wording& words, Entity unit) {
    const auto& rules = words.battle().rules().attributes;
    for (std::size_t index = 0; index < rules.size(); ++index) {
        if (!rules[index].is_flag) continue;
        const std::string cause = words.why_not(unit, Attribute{static_cast<std::uint16_t>(index)});
        if (!cause.empty()) imgui::text_wrapped(cause, panel::bad_color);
    }
}

void draw_attributes(const Wording& words, Entity entity) {
    const uikit::Translator& tr = words.translator();
    const battle::Battle& battle = words.battle();
    if (!battle.world().alive(entity)) return;
    const bool is_unit = battle.unit(entity).has_value();
    for (std::size_t index = 0; index < battle.rules().attributes.size(); ++index) {
        const Attribute attribute{static_cast<std::uint16_t>(index)};
        const bool is_flag = battle.rules().attributes[index].is_flag;
        const battle::AttributeView why = battle.why(entity, attribute);
        // Every entity has every attribute, but a unit's reload or a weapon's sight means nothing.
        const bool unread = is_unit ? attribute == battle::attribute::range ||
                                          attribute == battle::attribute::reload
                                    : attribute == battle::attribute::max_health ||
                                          attribute == battle::attribute::sight;
        if (why.sources.empty() && (is_flag || unread || why.base == 0)) continue;
        if (is_flag) {
            named_value(words.of(attribute), why.total != 0 ? tr("yes") : tr("no"));
        } else {
            named_value(words.of(attribute), to_string(why.total, 2));
        }
        if (why.sources.empty()) continue;
        const Inset inset;
        if (!is_flag)
            imgui::text_wrapped(tr("{0} base", to_string(why.base, 2)), panel::quiet_color());
        for (const battle::SourceView& source : why.sources) {
            const std::string origin = words.of(source.origin, entity);
            imgui::text_wrapped(source.modifier.operation == Operation::lock
                                    ? tr("locked by {0}", origin)
                                    : tr("{0} {1}", to_string(source.modifier), origin),
                                panel::quiet_color());
        }
    }
}

void draw_activity(const Wording& words, Entity unit) {
    const std::optional<battle::UnitView> view = words.battle().unit(unit);
    if (!view) return;
    const uikit::Translator& tr = words.translator();
    for (int state = 0; state <= static_cast<int>(battle::Activity::dead); ++state) {
        const auto activity = static_cast<battle::Activity>(state);
        const std::string_view name = words.of(activity);
        if (state > 0) panel::same_line_if_room(panel::text_width(name));
        imgui::text(name, activity == view->activity ? panel::notice_color : panel::quiet_color());
    }
    imgui::text_wrapped(tr("{0} since tick {1}", words.of(view->activity), view->activity_since));
}

void draw_trees(const Wording& words, Entity entity) {
    int position = 0;
    words.battle().each_tree(entity, [&](const battle::TreeView& tree) {
        ImGui::PushID(position++);
        draw_tree(words, tree);
        ImGui::PopID();
    });
}

void draw_ownership(const Wording& words, Entity entity) {
    if (words.battle().world().alive(entity)) draw_scope(words, entity, entity, false);
}

void draw_working(const Wording& words, const battle::Working& working) {
    for (const WorkingLine& line : explain(words.battle().rules(), working)) {
        const char* name = content_text(line.name, words.translator());
        if (line.expression.empty()) {
            named_value(name, to_string(line.value, 2), panel::quiet_color());
            continue;
        }
        named_value(name, to_string(line.value, 2));
        const Inset inset;
        imgui::text_wrapped("= " + line.expression, panel::quiet_color());
        imgui::text_wrapped("= " + line.filled_in, panel::quiet_color());
    }
}

void draw_why(const Wording& words, Entity unit) {
    const std::optional<battle::UnitView> view = words.battle().unit(unit);
    if (!view) return;
    const uikit::Translator& tr = words.translator();
    draw_restraints(words, unit);
    if (section(tr("Attributes"))) {
        draw_attributes(words, unit);
        if (view->weapon_rule != nullptr) {
            ImGui::Separator();
            imgui::text(words.of(view->weapon_rule->name), panel::notice_color);
            draw_attributes(words, view->weapon);
        }
    }
    if (section(tr("State"))) draw_activity(words, unit);
    if (section(tr("Behaviour"))) draw_trees(words, unit);
    if (section(tr("Ownership"))) draw_ownership(words, unit);
}

}  // namespace sim_bridge::battle_view
