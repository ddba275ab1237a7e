#include <sim_bridge/inspector/detail/panels.hpp>
#include <sim_bridge/state/schema.hpp>
#include <uikit/imgui/canvas.hpp>

#include <algorithm>
#include <cmath>

namespace sim_bridge::detail {
namespace {

// Each picture is a window of its own, and these limits keep it below the 65,536 vertices that
// 16-bit indices reach.
constexpr std::size_t max_squares = 12'000;
constexpr std::size_t max_circles = 400;
constexpr std::size_t max_rings = 100;
constexpr std::size_t max_captions = 40;

bool overlap(const ImVec4& a, const ImVec4& b) {
    return a.x < b.z && b.x < a.z && a.y < b.w && b.y < a.w;
}

}  // namespace

/// Where the world lies on the screen, in one picture.
struct WorldPanel::Lens {
    ImVec2 min;
    ImVec2 max;
    Camera camera;

    /// What lies far outside the picture is brought near it.
    [[nodiscard]] ImVec2 to_screen(Point at) const {
        const auto axis = [&](double offset, float low, float high) {
            return (low + high) / 2 +
                   static_cast<float>(std::clamp(offset * camera.scale, -1e5, 1e5));
        };
        return {axis(at.x - camera.center.x, min.x, max.x),
                axis(at.y - camera.center.y, min.y, max.y)};
    }
    [[nodiscard]] Point to_world(ImVec2 at) const {
        return {camera.center.x + (at.x - (min.x + max.x) / 2) / camera.scale,
                camera.center.y + (at.y - (min.y + max.y) / 2) / camera.scale};
    }
    [[nodiscard]] bool shows(ImVec2 at) const {
        return at.x >= min.x && at.x < max.x && at.y >= min.y && at.y < max.y;
    }
};

bool WorldPanel::has_picture() {
    gather();
    return seen_.has_value();
}

void WorldPanel::gather() {
    if (!keep_if_new(look_, context_.look())) return;
    if (keep_if_new(revision_, context_.revision())) {
        teams_.clear();
        main_table_.clear();
    }
    gather(context_.namer, dots_[0]);
    if (context_.other) gather(context_.other->namer, dots_[1]);
}

void WorldPanel::gather(const Namer& namer, std::vector<Dot>& dots) {
    dots.clear();
    bool is_main = false;
    const auto has_positions = [&](std::string_view table, const EntityFields& fields) {
        if (fields.position.empty()) return false;
        if (main_table_.empty()) main_table_ = table;
        is_main = table == main_table_;
        return true;
    };
    namer.each_entity(has_positions, [&](const EntityRow& row) {
        const auto position = row.position();
        if (!position) return;
        constexpr double farthest = 1e18;
        const Point at{std::clamp(position->x, -farthest, farthest),
                       std::clamp(position->y, -farthest, farthest)};
        dots.push_back({at, row.entity, color_of_team(namer, row.team()), is_main});
        if (!seen_) seen_ = {at, at};
        if (!is_main) return;
        seen_->low = {std::min(seen_->low.x, at.x), std::min(seen_->low.y, at.y)};
        seen_->high = {std::max(seen_->high.x, at.x), std::max(seen_->high.y, at.y)};
    });
}

ImU32 WorldPanel::color_of_team(const Namer& namer, const Value& team) {
    if (!team) return ImGui::ColorConvertFloat4ToU32(quiet_color());
    for (const Team& known : teams_) {
        if (known.bytes == team.bytes()) return known.color;
    }
    constexpr std::size_t most_listed = 12;
    const bool is_listed = teams_.size() < most_listed;
    // Teams that are no small numbers take the colours in turn, since two hashes may look alike.
    std::size_t place = is_listed ? teams_.size() : hash_bytes(team.bytes()) % 1000;
    if (const double number = team.number().value_or(-1); number >= 0 && number < 1000) {
        place = static_cast<std::size_t>(number);
    }
    const ImU32 color = ImGui::ColorConvertFloat4ToU32(nth_color(place));
    if (is_listed) teams_.push_back({std::string(team.bytes()), namer.text(team, 30), color});
    return color;
}

void WorldPanel::draw() {
    if (!has_picture()) return draw_hint(tr_("No entity has a declared position."));
    if (imgui::button(tr_("Fit"))) {
        camera_.reset();
        seen_.reset();
        look_ = 0;
        if (!has_picture()) return;
    }
    imgui::tooltip(tr_("Drag to pan, turn the wheel to zoom, and click to select."));
    for (const Team& team : teams_)
        next_text(team.name, ImGui::ColorConvertU32ToFloat4(team.color));

    ImVec2 size = ImGui::GetContentRegionAvail();
    if (!context_.other) return draw_picture(0, size);
    const ImVec2 gap = ImGui::GetStyle().ItemSpacing;
    const bool side_by_side = size.x > size.y;
    (side_by_side ? size.x : size.y) = side_by_side ? (size.x - gap.x) / 2 : (size.y - gap.y) / 2;
    draw_picture(0, size);
    if (side_by_side) ImGui::SameLine();
    draw_picture(1, size);
}

WorldPanel::Camera WorldPanel::fitting_camera(ImVec2 size) const {
    const double width = seen_->high.x - seen_->low.x;
    const double height = seen_->high.y - seen_->low.y;
    const double extent = std::max(width / size.x, height / size.y) * 1.25;
    return {{seen_->low.x + width / 2, seen_->low.y + height / 2},
            extent > 1e-12 ? 1 / extent : ems(2)};
}

void WorldPanel::draw_picture(std::size_t side, ImVec2 size) {
    size = {std::max(size.x, ems(2)), std::max(size.y, ems(2))};
    if (ImGui::BeginChild(side == 0 ? "this" : "other", size, false,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
        imgui::canvas("world", size, imgui::CanvasKeys::focus,
                      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                          ImGuiButtonFlags_MouseButtonMiddle);
        Lens lens{ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                  camera_ ? *camera_ : fitting_camera(size)};
        const Namer& namer = side == 0 ? context_.namer : context_.other->namer;
        steer(lens, namer);
        in_view_.clear();
        for (const Dot& dot : dots_[side]) {
            const ImVec2 at = lens.to_screen(dot.at);
            if (lens.shows(at)) in_view_.push_back({&dot, at});
        }
        paint_grid(lens);
        const float radius = paint_dots(lens);
        paint_captions(lens, namer, radius);
        paint_highlights(lens, namer, radius);
        if (context_.other) {
            paint_text({lens.min.x + ems(2.5F), lens.min.y + ems(0.2F)}, plain_color(),
                       context_.other->titles[side].in(tr_));
        }
        pick(namer, radius);
    }
    ImGui::EndChild();
}

void WorldPanel::steer(Lens& lens, const Namer& namer) {
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = lens.camera;
    const auto zoom = [&](float notches, ImVec2 fixed) {
        const Point held = lens.to_world(fixed);
        camera.scale = std::clamp(camera.scale * std::pow(1.3, notches), 1e-18, 1e12);
        const Point slipped = lens.to_world(fixed);
        camera.center.x += held.x - slipped.x;
        camera.center.y += held.y - slipped.y;
    };
    if (ImGui::IsItemActivated()) dragged_ = false;
    if (const imgui::Steering keys = imgui::steering()) {
        camera.center.x += keys.pan.x / camera.scale;
        camera.center.y += keys.pan.y / camera.scale;
        zoom(keys.zoom, lens.to_screen(camera.center));
        camera_ = camera;
    } else if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        dragged_ = dragged_ || !ImGui::IsMouseDown(ImGuiMouseButton_Left) ||
                   ImGui::IsMouseDragging(ImGuiMouseButton_Left);
        if (!dragged_) return;
        camera.center.x -= io.MouseDelta.x / camera.scale;
        camera.center.y -= io.MouseDelta.y / camera.scale;
        camera_ = camera;
    } else if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        zoom(io.MouseWheel, io.MousePos);
        camera_ = camera;
    } else if (keep_if_new(revealed_, context_.selection.entity)) {
        const EntityRow* row = namer.find(revealed_);
        const auto at = row != nullptr ? row->position() : std::nullopt;
        if (!at || lens.shows(lens.to_screen(*at))) return;
        camera.center = *at;
        camera_ = camera;
    }
}

void WorldPanel::paint_grid(const Lens& lens) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(lens.min, lens.max,
                         faded(ImGui::GetStyleColorVec4(ImGuiCol_FrameBg), 0.5F));
    const double step = round_step(ems(4) / lens.camera.scale);
    const Point low = lens.to_world(lens.min);
    const ImU32 line = faded(quiet_color(), 0.12F);
    const ImVec4 ink = ImGui::ColorConvertU32ToFloat4(faded(quiet_color(), 0.7F));
    const float longest = std::max(lens.max.x - lens.min.x, lens.max.y - lens.min.y);
    for (int i = 0; static_cast<float>(i) * ems(4) < longest; ++i) {
        const Point at{(std::ceil(low.x / step) + i) * step, (std::ceil(low.y / step) + i) * step};
        const ImVec2 pixel = lens.to_screen(at);
        const float x = std::floor(pixel.x);
        const float y = std::floor(pixel.y);
        canvas.AddRectFilled({x, lens.min.y}, {x + 1, lens.max.y}, line);
        canvas.AddRectFilled({lens.min.x, y}, {lens.max.x, y + 1}, line);
        paint_text({x + 3, lens.max.y - ems(1.1F)}, ink, with_digits(at.x, 7));
        if (y < lens.max.y - ems(2.2F)) paint_text({lens.min.x + 3, y}, ink, with_digits(at.y, 7));
    }
}

float WorldPanel::paint_dots(const Lens& lens) {
    const ImVec2 size{lens.max.x - lens.min.x, lens.max.y - lens.min.y};
    const auto room_for = [&](std::size_t count) {
        return std::sqrt(size.x * size.y / static_cast<float>(std::max<std::size_t>(count, 1)));
    };
    const float radius = std::max(std::min(room_for(in_view_.size()) / 8, ems(0.3F)), 1.0F);
    // Of more dots than can be drawn, each cell of a grid shows one.
    const bool thinned = in_view_.size() > max_squares;
    const float cell = room_for(max_squares) * 1.05F;
    const auto cells_in = [&](float length) { return static_cast<std::size_t>(length / cell); };
    const std::size_t columns = cells_in(size.x) + 1;
    if (thinned) taken_cells_.assign(columns * (cells_in(size.y) + 1), false);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    std::size_t painted = 0;
    for (const auto& [dot, at] : in_view_) {
        if (thinned) {
            auto taken =
                taken_cells_[cells_in(at.y - lens.min.y) * columns + cells_in(at.x - lens.min.x)];
            if (taken || ++painted > max_squares) continue;
            taken = true;
        }
        const float reach = dot->is_main ? radius : std::max(radius / 2, 0.75F);
        if (dot->is_main && in_view_.size() <= max_circles) {
            canvas.AddCircleFilled(at, reach, dot->color, 12);
        } else {
            canvas.AddRectFilled({at.x - reach, at.y - reach}, {at.x + reach, at.y + reach},
                                 dot->color);
        }
    }
    return radius;
}

void WorldPanel::paint_captions(const Lens& lens, const Namer& namer, float radius) {
    covered_.clear();
    captions_.clear();
    for (const auto& [dot, at] : in_view_) {
        if (!dot->is_main) continue;
        if (covered_.size() == max_captions) return;
        covered_.emplace_back(at.x - radius, at.y - radius, at.x + radius, at.y + radius);
    }
    // The selection's caption is drawn whatever it covers, so the others keep clear of it.
    for (const bool selected : {true, false}) {
        for (const InView& seen : in_view_) {
            const auto& [dot, at] = seen;
            if ((dot->entity == context_.selection.entity) != selected) continue;
            if (!selected && !dot->is_main) continue;
            const std::string name = namer.name(dot->entity);
            const ImVec4 box = caption_box(lens, at, radius, name);
            if (!selected) {
                if (std::ranges::any_of(covered_, [&](auto& other) { return overlap(box, other); }))
                    continue;
                paint_text({box.x, box.y}, quiet_color(), name);
            }
            covered_.push_back(box);
            captions_.push_back({box, &seen});
        }
    }
}

ImVec4 WorldPanel::caption_box(const Lens& lens, ImVec2 at, float radius, std::string_view name) {
    const float width = text_width(name);
    const float gap = radius + ems(0.35F);
    const float left = at.x + gap + width > lens.max.x ? at.x - gap - width : at.x + gap;
    return {left, at.y - ems(0.5F), left + width, at.y + ems(0.5F)};
}

void WorldPanel::paint_highlights(const Lens& lens, const Namer& namer, float radius) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto pixel_of = [&](EntityRef entity) {
        const EntityRow* row = namer.find(entity);
        const auto at = row != nullptr ? row->position() : std::nullopt;
        return at ? std::optional(lens.to_screen(*at)) : std::nullopt;
    };
    std::size_t rings = 0;
    EntityRef ringed;
    for (const Difference& difference : context_.differences()) {
        if (std::exchange(ringed, difference.entity) == difference.entity) continue;
        const auto at = pixel_of(ringed);
        if (!at || !lens.shows(*at) || ++rings > max_rings) continue;
        canvas.AddCircle(*at, radius + ems(0.4F), ImGui::GetColorU32(bad_color), 16, 1.5F);
    }

    const EntityRef selected = context_.selection.entity;
    const auto at = pixel_of(selected);
    if (!at) return;
    std::size_t lines = 0;
    namer.each_reference(namer.find(selected)->part.value, [&](EntityRef other) {
        const auto end = pixel_of(other);
        if (end && ++lines <= max_rings) canvas.AddLine(*at, *end, faded(notice_color, 0.6F));
    });
    if (!lens.shows(*at)) return;
    canvas.AddCircle(*at, radius + ems(0.2F), ImGui::GetColorU32(notice_color), 16, 2);
    const std::string name = namer.name(selected);
    const ImVec4 box = caption_box(lens, *at, radius + ems(0.2F), name);
    canvas.AddRectFilled({box.x - 2, box.y}, {box.z + 2, box.w + 1},
                         ImGui::GetColorU32(ImGuiCol_PopupBg, 0.8F));
    paint_text({box.x, box.y}, notice_color, name);
}

const WorldPanel::InView* WorldPanel::pointed_at(float radius) const {
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const InView* nearest = nullptr;
    float least = radius + ems(0.5F);
    for (const InView& seen : in_view_) {
        if (std::abs(seen.at.x - mouse.x) >= least) continue;
        // A unit is preferred to the arrow that is in it.
        const float distance =
            std::hypot(seen.at.x - mouse.x, seen.at.y - mouse.y) + (seen.dot->is_main ? 0 : radius);
        if (distance >= least) continue;
        least = distance;
        nearest = &seen;
    }
    if (least <= radius) return nearest;
    for (const auto& [box, seen] : captions_) {
        if (overlap(box, {mouse.x, mouse.y, mouse.x, mouse.y})) return seen;
    }
    return nearest;
}

void WorldPanel::pick(const Namer& namer, float radius) {
    if (!ImGui::IsItemHovered() || (ImGui::IsItemActive() && dragged_)) return;
    const InView* nearest = pointed_at(radius);
    if (nearest == nullptr) return;
    ImGui::GetWindowDrawList()->AddCircle(nearest->at, radius + 2,
                                          ImGui::GetColorU32(ImGuiCol_Text), 16);
    show_tooltip(namer.name(nearest->dot->entity));
    if (ImGui::IsItemDeactivated() && !dragged_) context_.select(nearest->dot->entity);
}

}  // namespace sim_bridge::detail
