#include <sim_bridge/battle_view/why_panels.hpp>

#include <sim_bridge/battle_view/detail/tints.hpp>
#include <sim_bridge/sim/math/decimal.hpp>
#include <uikit/core/message.hpp>
#include <uikit/imgui/text.hpp>

#include <imgui.h>

#include <algorithm>

namespace sim_bridge::battle_view {
namespace {

namespace imgui = uikit::imgui;
using uikit::detail::concat;

void wrapped_in(ImVec4 color, std::string_view text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    imgui::text_wrapped(text);
    ImGui::PopStyleColor();
}

ImVec4 quiet() {
    return ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled);
}

/// A name at the left, and its value at the right edge.
void named_value(std::string_view name, std::string_view value, ImVec4 name_color) {
    imgui::text(name, name_color);
    ImGui::SameLine();
    const float width = ImGui::CalcTextSize(value.data(), value.data() + value.size()).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
    imgui::text(value);
}

void named_value(std::string_view name, std::string_view value) {
    named_value(name, value, ImGui::GetStyleColorVec4(ImGuiCol_Text));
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
        case NodeStatus::running: return tint::busy;
        case NodeStatus::success: return tint::good;
        case NodeStatus::failure: return tint::bad;
        default: return quiet();
    }
}

const char* word_for(NodeStatus status, const Wording& words) {
    switch (status) {
        case NodeStatus::running: return words.pick("running", "运行中");
        case NodeStatus::success: return words.pick("succeeded", "成功");
        case NodeStatus::failure: return words.pick("failed", "失败");
        default: return "";
    }
}

void draw_tree(const Wording& words, const battle::TreeView& tree) {
    imgui::text(tree.shape.name());
    if (!ImGui::BeginTable("nodes", 2)) return;
    ImGui::TableSetupColumn(
        "node", ImGuiTableColumnFlags_WidthStretch | ImGuiTableColumnFlags_IndentEnable);
    ImGui::TableSetupColumn("status", ImGuiTableColumnFlags_WidthFixed,
                            ImGui::CalcTextSize("succeeded").x);
    const auto now = static_cast<std::uint32_t>(words.battle().tick());
    for (std::size_t index = 0; index < tree.shape.nodes().size(); ++index) {
        const TreeNode& node = tree.shape.nodes()[index];
        const NodeStatus status = tree.shape.status(tree.cursor, index);
        ImGui::TableNextColumn();
        {
            const Inset inset(static_cast<float>(node.depth));
            wrapped_in(
                status == NodeStatus::idle ? quiet() : ImGui::GetStyleColorVec4(ImGuiCol_Text),
                node.text);
        }
        ImGui::TableNextColumn();
        if (const auto left = tree.shape.ticks_left(tree.cursor, index, now)) {
            ImGui::TextColored(tint_of(status), words.pick("%u left", "剩 %u"), *left);
        } else {
            imgui::text(word_for(status, words), tint_of(status));
        }
    }
    ImGui::EndTable();
}

void draw_scope(const Wording& words, Entity entity, Entity root, bool attached) {
    const World& world = words.battle().world();
    const battle::Origin origin = words.battle().origin(entity);
    std::string text = world.describe(entity);
    if (!origin.name.english.empty()) text += concat(": ", words.of(origin, root));
    if (attached) text += words.pick(" (attached)", "（附着）");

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

bool section(const char* title, std::string_view id) {
    return ImGui::CollapsingHeader(imgui::Label(title, id).c_str(), ImGuiTreeNodeFlags_DefaultOpen);
}

}  // namespace

void draw_restraints(const Wording& words, Entity unit) {
    const auto& rules = words.battle().rules().attributes;
    for (std::size_t index = 0; index < rules.size(); ++index) {
        if (!rules[index].is_flag) continue;
        const std::string cause = words.why_not(unit, Attribute{static_cast<std::uint16_t>(index)});
        if (!cause.empty()) wrapped_in(tint::bad, cause);
    }
}

void draw_attributes(const Wording& words, Entity entity) {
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
            named_value(words.of(attribute),
                        why.total != 0 ? words.pick("yes", "是") : words.pick("no", "否"));
        } else {
            named_value(words.of(attribute), detail::rounded_text(why.total));
        }
        if (why.sources.empty()) continue;
        const Inset inset;
        if (!is_flag)
            wrapped_in(quiet(),
                       concat(detail::rounded_text(why.base), words.pick(" base", " 基础")));
        for (const battle::SourceView& source : why.sources) {
            wrapped_in(quiet(),
                       concat(to_string(source.modifier), ' ', words.of(source.origin, entity)));
        }
    }
}

void draw_activity(const Wording& words, Entity unit) {
    const std::optional<battle::UnitView> view = words.battle().unit(unit);
    if (!view) return;
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    for (int state = 0; state <= static_cast<int>(battle::Activity::dead); ++state) {
        const auto activity = static_cast<battle::Activity>(state);
        const std::string_view name = words.of(activity);
        const float width = ImGui::CalcTextSize(name.data(), name.data() + name.size()).x;
        if (state > 0 &&
            ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width < right) {
            ImGui::SameLine();
        }
        imgui::text(name, activity == view->activity ? tint::busy : quiet());
    }
    imgui::text_wrapped(concat(words.of(view->activity), words.pick(" since tick ", "，始于第 "),
                               view->activity_since, words.pick("", " 帧")));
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
        if (line.expression.empty()) {
            named_value(line.name, detail::rounded_text(line.value), quiet());
            continue;
        }
        named_value(line.name, detail::rounded_text(line.value));
        const Inset inset;
        wrapped_in(quiet(), "= " + line.expression);
        wrapped_in(quiet(), "= " + line.filled_in);
    }
}

void draw_why(const Wording& words, Entity unit) {
    const std::optional<battle::UnitView> view = words.battle().unit(unit);
    if (!view) return;
    draw_restraints(words, unit);
    if (section(words.pick("Attributes", "属性"), "attributes")) {
        draw_attributes(words, unit);
        if (view->weapon_rule != nullptr) {
            ImGui::Separator();
            imgui::text(words.of(view->weapon_rule->name), tint::busy);
            draw_attributes(words, view->weapon);
        }
    }
    if (section(words.pick("State", "状态"), "state")) draw_activity(words, unit);
    if (section(words.pick("Behaviour", "行为树"), "behaviour")) draw_trees(words, unit);
    if (section(words.pick("Ownership", "归属"), "ownership")) draw_ownership(words, unit);
}

}  // namespace sim_bridge::battle_view
