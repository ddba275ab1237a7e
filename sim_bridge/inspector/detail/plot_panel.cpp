#include <sim_bridge/inspector/detail/panels.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace sim_bridge::detail {
namespace {

/// Where a plot's values lie on the screen.
struct ValueAxis {
    ValueAxis(Series::Range values, float top_edge, float bottom_edge)
        : top(top_edge), bottom(bottom_edge) {
        if (values.empty()) values = {0, 1};
        // A flat line still needs room, and so does one too flat for its digits to differ.
        const double least_span = values.high > values.low
                                      ? std::abs(values.high) * 1e-6
                                      : std::max(std::abs(values.high) / 5, 1.0);
        const double span = std::max({values.high - values.low, least_span, 1e-30});
        step = round_step(span * ems(1.6F) / std::max(bottom - top, ems(2)));
        low = std::floor(values.low / step) * step;
        high = std::max(std::ceil(values.high / step) * step, low + step);
    }

    [[nodiscard]] float y_of(double value) const {
        return bottom - static_cast<float>(std::clamp((value - low) / (high - low), -1.0, 2.0)) *
                            (bottom - top);
    }

    void draw(const TickAxis& ticks) const {
        for (int i = 0; low + i * step <= high + step / 2; ++i) {
            const double value = low + i * step;
            const float y = std::floor(y_of(value));
            const std::string number = with_digits(std::abs(value) < step / 2 ? 0 : value, 7);
            paint_text({ticks.left - text_width(number) - ems(0.3F), y - ems(0.5F)}, quiet_color(),
                       number);
            ImGui::GetWindowDrawList()->AddRectFilled({ticks.left, y}, {ticks.right, y + 1},
                                                      faded(quiet_color(), 0.2F));
        }
    }

    float top;
    float bottom;
    double step = 1;
    double low = 0;
    double high = 1;
};

/// A column of the plot shows the whole range of its ticks, so that no spike is missed.
void draw_curve(const Series& series, const TickAxis& ticks, const ValueAxis& values, ImU32 color) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float column = std::max(1.0F, (ticks.right - ticks.left) / 1000);
    std::optional<ImVec2> pen;
    for (const Series::Sample* first = series.from(ticks.first());
         first != nullptr && first->tick <= ticks.last();) {
        const float x = ticks.x_of(first->tick);
        const Series::Sample* last =
            series.until(std::max(ticks.tick_at(x + column) - 1, first->tick));
        const Series::Range range = series.range(first->tick, last->tick);
        if (!range.empty()) {
            if (pen && !std::isnan(first->value))
                canvas.AddLine(*pen, {x, values.y_of(first->value)}, color, 1.5F);
            if (!pen || range.high > range.low) {
                canvas.AddRectFilled({x - 0.25F, values.y_of(range.high) - 0.25F},
                                     {x + 1.25F, values.y_of(range.low) + 1.25F}, color);
            }
        }
        pen = std::isnan(last->value) ? std::nullopt
                                      : std::optional(ImVec2(x, values.y_of(last->value)));
        first = series.from(last->tick + 1);
    }
}

Series::Sample sample_of(const FieldRef& field, const Namer& namer, Tick tick) {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const double value = field.find(namer).number().value_or(none);
    return {tick, std::abs(value) < 1e300 ? value : none};
}

}  // namespace

void PlotPanel::add(std::string_view path) {
    const auto known = Condition::on_change({std::string(path)}).resolve(context_.namer);
    if (UIKIT_EXPECT(
            known, uikit::detail::concat("Inspector::plot: ", uikit::detail::in_quotes(path), ": ",
                                         known.error().message()))) {
        add(FieldRef::of(context_.namer, path));
    }
}

void PlotPanel::add(const FieldRef& field) {
    const bool is_new = std::ranges::none_of(plots_, [&](const Plot& plot) {
        return plot.field.label == field.label && plot.field.entity == field.entity;
    });
    if (is_new) plots_.push_back({field});
    context_.tab_to_open = Tab::plots;
}

void PlotPanel::catch_up() {
    if (keep_if_new(revision_, context_.revision())) {
        for (Plot& plot : plots_) plot = {plot.field};
    }
    if (plots_.empty()) return;
    catch_up(0, context_.timeline);
    if (context_.other) catch_up(1, context_.other->timeline);
}

void PlotPanel::catch_up(std::size_t run, const AnyTimeline& timeline) {
    Namer namer(timeline.replay().names());
    Tick next = max_tick;
    for (const Plot& plot : plots_) next = std::min(next, plot.unread[run]);
    context_.sweep(timeline, next, [&](Tick tick) {
        if (!context_.prepare(timeline, tick)) return false;
        namer.look_at(context_.state_at(timeline, tick));
        for (Plot& plot : plots_) {
            if (namer.state() && plot.unread[run] <= tick)
                plot.runs[run].add(sample_of(plot.field, namer, tick));
        }
        return true;
    });
    for (Plot& plot : plots_) plot.unread[run] = std::max(plot.unread[run], next);
}

void PlotPanel::draw() {
    catch_up();
    if (plots_.empty()) return draw_hint(tr_("Click a number among the fields, then Plot."));
    const float share = ImGui::GetContentRegionAvail().y / static_cast<float>(plots_.size());
    const float height =
        std::max(std::min(share - ImGui::GetStyle().ItemSpacing.y, ems(18)), ems(9));
    for (std::size_t i = 0; i < plots_.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        // A window each, so that any number of plots stays within 16-bit indices.
        bool removed = false;
        if (ImGui::BeginChild("plot", {0, height}, false, ImGuiWindowFlags_NoScrollbar)) {
            removed = ImGui::SmallButton(imgui::Label(tr_("Remove")).c_str());
            plots_[i].field.follow(context_.namer);
            draw_heading(plots_[i]);
            draw_plot(plots_[i]);
        }
        ImGui::EndChild();
        ImGui::PopID();
        if (removed) plots_.erase(plots_.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

void PlotPanel::draw_heading(const Plot& plot) {
    next_text(plot.field.label);
    next_text(context_.namer.text(plot.field.find(context_.namer), 40), notice_color);
    if (context_.other) {
        const Namer& namer = context_.other->namer;
        next_text(namer.text(plot.field.find(namer), 40), link_color);
    }
    const Series::Range all = plot.runs[0].range(0, max_tick);
    if (all.empty()) return;
    next_text(tr_("{0} to {1}", with_digits(all.low, 6), with_digits(all.high, 6)), quiet_color());
}

void PlotPanel::draw_plot(const Plot& plot) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImGui::GetContentRegionAvail();
    TickAxis ticks(context_, corner.x + ems(4), corner.x + size.x);
    const bool hovered = ticks.add_strip(size.y);
    Series::Range range = plot.runs[0].range(ticks.first(), ticks.last());
    range.add(plot.runs[1].range(ticks.first(), ticks.last()));
    const ValueAxis values(range, corner.y + ems(0.5F), corner.y + size.y - ems(1.5F));

    ImGui::GetWindowDrawList()->AddRectFilled(
        {ticks.left, values.top}, {ticks.right, values.bottom},
        faded(ImGui::GetStyleColorVec4(ImGuiCol_FrameBg), 0.5F));
    values.draw(ticks);
    ticks.draw_grid(values.top, values.bottom + ems(1));
    ticks.draw_numbers(values.bottom + ems(0.2F));
    draw_curve(plot.runs[1], ticks, values, ImGui::GetColorU32(link_color));
    draw_curve(plot.runs[0], ticks, values, ImGui::GetColorU32(notice_color));
    ticks.draw_playhead(values.top, values.bottom);

    const Series::Sample* sample = hovered ? plot.runs[0].until(ticks.tick_at_mouse()) : nullptr;
    if (sample == nullptr) return;
    show_tooltip(std::isnan(sample->value)
                     ? tr_("Tick {0}: absent", sample->tick)
                     : tr_("Tick {0}: {1}", sample->tick, with_digits(sample->value, 10)));
}

}  // namespace sim_bridge::detail
