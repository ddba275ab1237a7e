#include <uikit/imgui/bag_grid.hpp>

#include <uikit/core/message.hpp>
#include <uikit/imgui/detail/bag_cell.hpp>
#include <uikit/imgui/detail/bag_hand.hpp>
#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/imgui/tree.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace uikit::imgui {
namespace {

constexpr const char* bag_payload = "uikit.entry";
constexpr ImU32 refused_drop_color = IM_COL32(214, 48, 49, 255);

struct DraggedEntry {
    const Inventory* inventory;
    EntryId entry;
    Count count;
};

struct IncomingEntry {
    Entry part;
    bool dropped;
};

/// What is being dragged over the last item, if it still exists.
std::optional<IncomingEntry> incoming_entry(const Inventory& inventory, ImGuiDragDropFlags flags) {
    const ImGuiPayload* payload = ImGui::GetDragDropPayload();
    if (payload == nullptr || !payload->IsDataType(bag_payload)) return std::nullopt;
    DraggedEntry dragged{};
    std::memcpy(&dragged, payload->Data, sizeof dragged);
    const Entry* entry = dragged.inventory == &inventory ? inventory.find(dragged.entry) : nullptr;
    if (entry == nullptr || !ImGui::BeginDragDropTarget()) return std::nullopt;

    std::optional<IncomingEntry> incoming;
    payload =
        ImGui::AcceptDragDropPayload(bag_payload, flags | ImGuiDragDropFlags_AcceptBeforeDelivery);
    if (payload != nullptr) {
        incoming = {*entry, payload->IsDelivery()};
        incoming->part.count = std::min(dragged.count, entry->count);
    }
    ImGui::EndDragDropTarget();
    return incoming;
}

}  // namespace

class BagGrid::State {
public:
    State(const Inventory& inventory, BagId bag, BagView* view, BagGridHooks hooks)
        : owner_(inventory), bag_(bag), shows_view_(view != nullptr), hooks_(std::move(hooks)) {
        if (view != nullptr) cells.show(view->rows());
    }

    [[nodiscard]] const Entry* at(Index cell) const {
        const Inventory* inventory = owner_.get();
        if (cell < 0 || cell >= cells.count() || !inventory || !inventory->contains(bag_)) {
            return nullptr;
        }
        // A view's keys are its entries' ids, so the view itself may be moved or destroyed.
        return shows_view_ ? inventory->find(EntryId::from_uint64(cells.key(cell)))
                           : (*inventory)[bag_].at(static_cast<Slot>(cell));
    }

    BagGridEvents draw(std::string_view id, const BagGridStyle& style, const Translator& tr) {
        tr_ = tr;
        inventory_ = owner_.get();
        if (!UIKIT_EXPECT(inventory_, "bag_grid(" + uikit::detail::in_quotes(id) +
                                          "): the grid's Inventory has been destroyed")) {
            return {};
        }
        lay_out(style);
        detail::Hand& hand = detail::Hand::of_this_context();
        const ImGuiID window = ImGui::GetID(Label("", id).c_str());
        hand.before_grid(window, cells);
        focus_corner_.reset();
        const bool carries = style.drag_and_drop && !style.toggle_cells;
        const ListEvents list = grid(id, cells, [this](Index cell) { draw_cell(cell); },
                                     {.size = style.size,
                                      .drag = !carries,
                                      .highlight = false,
                                      .empty_text = style.empty_text,
                                      .toggle_rows = style.toggle_cells});
        hovered_ = list.hovered;

        BagGridEvents events{id_at(list.hovered), id_at(list.clicked), id_at(list.activated)};
        const bool by_keys = focus_visible();
        if (by_keys) {
            const bool shown = focus_corner_ && compat::child_is_focused(window);
            events.hovered = id_at(shown ? cells.selection().focus() : no_row);
        }
        std::optional<detail::Hand::Gesture> gesture;
        if (carries) {
            events.move = receive_drop();
            gesture = hand.after_grid(window, *inventory_, cells, at(cells.selection().focus()));
            if (gesture && !focus_corner_) focus_corner_ = ImGui::GetItemRectMin();
            carry(id_at(list.hovered));
        }
        if (ImGui::GetDragDropPayload() != nullptr || gesture) events.hovered = {};
        if (!by_keys || style.tooltip_on_focus) show_tooltip(events.hovered, by_keys);

        ImGui::PushID(Label("", id).c_str());
        if (gesture) {
            events.activated = {};
            events.move = follow_hand(*gesture);
        }
        if (const auto split = show_menu(id_at(list.right_clicked))) events.move = split;
        ImGui::PopID();
        return events;
    }

    VirtualList cells{{.selection = SelectionMode::single, .follow_start = true}};

private:
    [[nodiscard]] EntryId id_at(Index cell) const {
        const Entry* entry = at(cell);
        return entry != nullptr ? entry->id : EntryId{};
    }

    void lay_out(const BagGridStyle& style) {
        cell_.x = style.cell_size.x >= 1 ? style.cell_size.x : 4 * ImGui::GetFontSize();
        cell_.y = style.cell_size.y >= 1 ? style.cell_size.y : cell_.x;
        const float spacing = ImGui::GetStyle().ItemInnerSpacing.x;
        ListOptions options = cells.options();
        if (options.cell_size != cell_.x || options.row_size != cell_.y ||
            options.stretch != style.stretch || options.columns != style.columns ||
            options.spacing != spacing || options.header_size != ImGui::GetFrameHeight()) {
            options.cell_size = cell_.x;
            options.row_size = cell_.y;
            options.stretch = style.stretch;
            options.columns = style.columns;
            options.spacing = spacing;
            options.header_size = ImGui::GetFrameHeight();
            cells.set_options(options);
        }
        if (!shows_view_) cells.set_count(slots_to_show());
    }

    [[nodiscard]] Index slots_to_show() const {
        if (!inventory_->contains(bag_)) return 0;
        const Bag& bag = (*inventory_)[bag_];
        if (bag.limits().slots < max_slots) return std::max(bag.limits().slots, bag.extent());
        // With no limit, there is always an empty line to drop on.
        const Index columns = cells.columns();
        return ((bag.extent() + columns - 1) / columns + 1) * columns;
    }

    void draw_content(const Entry* entry, ImVec2 size) const {
        if (hooks_.cell) {
            hooks_.cell(entry, size);
            return;
        }
        const Catalog& catalog = inventory_->catalog();
        const Icon icon = entry && hooks_.icon ? hooks_.icon(catalog[entry->item]) : Icon{};
        detail::draw_bag_cell(catalog, entry, icon, size, tr_);
    }

    void draw_cell(Index cell) {
        if (cells.tree() != nullptr && cells.is_header(cell))
            return hooks_.header ? hooks_.header(cell) : tree_row((*cells.tree())[cell]);
        const ImVec2 min = ImGui::GetCursorScreenPos();
        const ImVec2 size = ImGui::GetContentRegionAvail();
        const bool selected = at(cell) && cells.selection().contains(cell);
        if (selected) {  // as well as the frame, which the focus may cover
            ImGui::GetWindowDrawList()->AddRectFilled(min, {min.x + size.x, min.y + size.y},
                                                      ImGui::GetColorU32(ImGuiCol_Header),
                                                      ImGui::GetStyle().FrameRounding);
        }
        draw_content(at(cell), size);
        if (cell == cells.selection().focus()) focus_corner_ = min;

        ImU32 frame = 0;
        if (cell == hovered_) frame = ImGui::GetColorU32(ImGuiCol_HeaderHovered);
        if (selected) frame = ImGui::GetColorU32(ImGuiCol_CheckMark);
        if (cell == drop_cell_ && drop_color_ != 0) frame = drop_color_;
        const float width = std::max(std::round(ImGui::GetFontSize() / 9), 1.0F);
        compat::add_frame({min.x + width / 2, min.y + width / 2},
                          {min.x + size.x - width / 2, min.y + size.y - width / 2}, frame,
                          ImGui::GetStyle().FrameRounding, width);
    }

    /// The grid is the source, and not a cell, so a drag outlasts scrolling its cell out of view.
    void carry(EntryId hovered) {
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            pressed_ = hovered;
            carrying_ = false;
        }
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) pressed_ = {};
        const Entry* entry = inventory_->find(pressed_);
        if (entry == nullptr) return;
        if (!carrying_) {
            if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left) || !compat::mouse_can_be_taken())
                return;
            carrying_ = true;
            halved_ = ImGui::GetIO().KeyShift;
        }
        if (!ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceExtern)) return;
        Entry part = *entry;
        if (halved_ || ImGui::GetIO().KeyShift) part.count -= part.count / 2;
        const DraggedEntry dragged{inventory_, part.id, part.count};
        ImGui::SetDragDropPayload(bag_payload, &dragged, sizeof dragged);
        draw_content(&part, cell_);
        ImGui::EndDragDropSource();
    }

    /// What letting go of `part` over `cell`, which may be `no_row`, asks for.
    [[nodiscard]] std::optional<BagMove> move_for(const Entry& part, Index cell) const {
        const Entry* under = at(cell);
        const bool at_home = part.bag == bag_;
        BagMove move{BagMove::Kind::place, part.id, part.count, bag_};
        if (under != nullptr && under->id == part.id) return std::nullopt;
        if (!shows_view_ && cell != no_row) {
            move.slot = static_cast<Slot>(cell);
        } else if (!at_home) {
            move.kind = BagMove::Kind::move;
        } else if (under != nullptr) {
            move.slot = under->slot;
        } else if (part.count < inventory_->find(part.id)->count) {
            move.kind = BagMove::Kind::split;
        } else {
            return std::nullopt;
        }
        return move;
    }

    /// Has the next frame show on `cell` whether `move` would be refused.
    void foretell(const BagMove& move, Index cell) {
        drop_cell_ = cell;
        drop_color_ = inventory_->trade().apply(move).dry_run()
                          ? ImGui::GetColorU32(ImGuiCol_DragDropTarget)
                          : refused_drop_color;
    }

    std::optional<BagMove> follow_hand(const detail::Hand::Gesture& gesture) {
        const Entry& part = gesture.part;
        const Index cell = cells.selection().focus();
        const ImVec2 beside{focus_corner_->x + cell_.x * 0.6F, focus_corner_->y + cell_.y * 0.6F};
        const std::optional<BagMove> move = move_for(part, cell);
        if (!gesture.lets_go) {
            if (move) foretell(*move, cell);
            ImGui::SetNextWindowPos(beside);
            if (begin_tooltip()) {
                draw_content(&part, cell_);
                ImGui::EndTooltip();
            }
            return std::nullopt;
        }
        if (id_at(cell) != part.id) return move;
        // On its own cell, a part of a stack is split off, and a whole one shows its menu.
        const std::optional<BagMove> split = move_for(part, no_row);
        if (!split) {
            in_menu_ = part.id;
            compat::open_popup_at("menu", beside);
        }
        return split;
    }

    std::optional<BagMove> receive_drop() {
        drop_color_ = 0;
        const auto incoming =
            incoming_entry(*inventory_, ImGuiDragDropFlags_AcceptNoDrawDefaultRect);
        if (!incoming) return std::nullopt;
        scroll_near_edges();
        const std::optional<BagMove> move = move_for(incoming->part, hovered_);
        if (!move || incoming->dropped) return move;
        foretell(*move, hovered_);
        if (hovered_ == no_row) {
            ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                drop_color_);
        }
        return std::nullopt;
    }

    void scroll_near_edges() {
        const float y = ImGui::GetMousePos().y;
        const float step = 8 * cell_.y * ImGui::GetIO().DeltaTime;
        if (y < ImGui::GetItemRectMin().y + cell_.y / 4) cells.scroll_by(-step);
        if (y > ImGui::GetItemRectMax().y - cell_.y / 4) cells.scroll_by(step);
    }

    void show_tooltip(EntryId hovered, bool by_keys) const {
        const Entry* entry = inventory_->find(hovered);
        if (entry == nullptr || ImGui::IsAnyMouseDown()) return;
        if (by_keys && focus_corner_) {
            const ImVec2 corner = *focus_corner_;
            compat::place_tooltip_beside(corner, {corner.x + cell_.x, corner.y + cell_.y});
        }
        if (!begin_tooltip()) return;
        ImGui::PushTextWrapPos(ImGui::GetFontSize() * 22);
        if (hooks_.tooltip) {
            hooks_.tooltip(*entry);
        } else {
            detail::draw_bag_tooltip(inventory_->catalog(), *entry, tr_);
        }
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }

    std::optional<BagMove> show_menu(EntryId right_clicked) {
        if (right_clicked) {
            in_menu_ = right_clicked;
            ImGui::OpenPopup("menu");
        }
        if (!ImGui::BeginPopup("menu")) return std::nullopt;
        std::optional<BagMove> split;
        const Entry* entry = inventory_->find(in_menu_);
        if (entry == nullptr || entry->bag != bag_) {
            ImGui::CloseCurrentPopup();
        } else if (hooks_.menu) {
            hooks_.menu(Entry(*entry));  // a copy, since the menu may trade
        } else {
            split = split_controls(*entry, tr_("Split"));
        }
        ImGui::EndPopup();
        return split;
    }

    uikit::detail::InventoryRef owner_;
    const Inventory* inventory_ = nullptr;  // valid during `draw`
    BagId bag_;
    bool shows_view_;
    BagGridHooks hooks_;
    Translator tr_;
    ImVec2 cell_;
    Index hovered_ = no_row;
    std::optional<ImVec2> focus_corner_;  // of the focused cell, if this frame has drawn it
    Index drop_cell_ = no_row;
    ImU32 drop_color_ = 0;
    EntryId pressed_{};
    EntryId in_menu_{};
    bool carrying_ = false;
    bool halved_ = false;
};

BagGrid::BagGrid(const Inventory& inventory, BagId bag, BagGridHooks hooks)
    : state_(std::make_unique<State>(inventory, bag, nullptr, std::move(hooks))) {}

BagGrid::BagGrid(const Inventory& inventory, BagView& view, BagGridHooks hooks)
    : state_(std::make_unique<State>(inventory, view.bag(), &view, std::move(hooks))) {}

BagGrid::BagGrid(BagGrid&&) noexcept = default;
BagGrid& BagGrid::operator=(BagGrid&&) noexcept = default;
BagGrid::~BagGrid() = default;

const Entry* BagGrid::selected() const {
    return state_->at(state_->cells.selection().first());
}

VirtualList& BagGrid::cells() noexcept {
    return state_->cells;
}

BagGridEvents bag_grid(std::string_view id, BagGrid& grid, const BagGridStyle& style,
                       const Translator& tr) {
    return grid.state_->draw(id, style, tr);
}

std::optional<BagMove> split_controls(const Entry& entry, std::string_view label) {
    const ImGuiID amount = ImGui::GetID("split amount");
    const Count least = 1;
    const Count most = std::clamp<Count>(entry.count - 1, 1, unlimited / 2);  // a slider's limit
    auto count = static_cast<Count>(compat::stored_uint64(amount, 0));
    if (ImGui::IsWindowAppearing() || count == 0) count = entry.count / 2;

    ImGui::BeginDisabled(entry.count < 2);
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * 8);
    ImGui::SliderScalar("##split", ImGuiDataType_S64, &count, &least, &most);
    ImGui::SameLine();
    const bool pressed = ImGui::Button(Label(label, "split button").c_str());
    ImGui::EndDisabled();

    count = std::clamp(count, least, most);
    compat::store_uint64(amount, static_cast<std::uint64_t>(count));
    if (!pressed) return std::nullopt;
    ImGui::CloseCurrentPopup();  // harmless outside one
    return BagMove{BagMove::Kind::split, entry.id, count, entry.bag};
}

std::optional<Entry> dropped_entry(const Inventory& inventory) {
    auto incoming = incoming_entry(inventory, 0);
    if (!incoming || !incoming->dropped) return std::nullopt;
    return std::move(incoming->part);
}

}  // namespace uikit::imgui
