#include <sim_bridge/inspector/detail/panels.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace sim_bridge::detail {
namespace {

constexpr double no_sample = std::numeric_limits<double>::quiet_NaN();

struct SampleRange {
    double low = no_sample;
    double high = no_sample;

    explicit SampleRange(std::span<const double> values) {
        for (const double value : values) {
            if (!(value >= low) && !std::isnan(value)) low = value;
            if (!(value <= high) && !std::isnan(value)) high = value;
        }
    }
    [[nodiscard]] bool empty() const { return std::isnan(low); }
};

}  // namespace

PlotPanel::PlotPanel(PanelContext& context)
    : Panel(context), steps_(context.timeline.subscribe<Stepped>([this](const Stepped& step) {
          forget_if_rewritten();
          if (step.is_new) sample(step.tick, context_.timeline.state().root());
      })) {}

void PlotPanel::add(std::string_view path) {
    const auto known = Condition::on_change(path).check_path(context_.timeline.state().root());
    if (!UIKIT_EXPECT(
            known, uikit::detail::concat("Inspector::plot: ", uikit::detail::in_quotes(path), ": ",
                                         known.error().message())))
        return;
    if (std::ranges::count(series_, path, &Series::path) == 0)
        series_.push_back({std::string(path)});
    context_.tab_to_open = Tab::plots;
}

void PlotPanel::forget_if_rewritten() {
    if (revision_ == context_.timeline.revision()) return;
    revision_ = context_.timeline.revision();
    problem_.clear();
    for (Series& series : series_) series.values.clear();
}

void PlotPanel::sample(Tick tick, const Value& state) {
    for (Series& series : series_) {
        if (context_.timeline.replay().first_tick() + std::ssize(series.values) != tick) continue;
        const double value = state.find(series.path).number().value_or(no_sample);
        series.values.push_back(std::isfinite(value) ? value : no_sample);
    }
}

void PlotPanel::catch_up() {
    const Replay& replay = context_.timeline.replay();
    Tick next = replay.last_tick() + 1;
    for (const Series& series : series_) {
        next = std::min<Tick>(next, replay.first_tick() + std::ssize(series.values));
    }
    if (next > replay.last_tick()) return;
    // More than a frame's new ticks, or the plot of a large running sim would never reach its end.
    const Tick end = std::min(next + context_.take_tick_budget(), replay.last_tick());
    for (; next <= end; ++next) {
        const auto state = context_.timeline.state_at(next);
        if (!state && problem_.empty()) problem_ = state.error().message();
        sample(next, state ? *state : Value());
    }
}

void PlotPanel::draw() {
    forget_if_rewritten();
    catch_up();
    draw_problem(problem_);
    if (series_.empty()) draw_hint(tr_("Click a number among the fields, then Plot."));
    for (std::size_t i = 0; i < series_.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const bool removed = ImGui::SmallButton(imgui::Label(tr_("Remove")).c_str());
        ImGui::SameLine();
        draw_series(series_[i]);
        ImGui::PopID();
        if (removed) series_.erase(series_.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

void PlotPanel::draw_series(const Series& series) {
    text_.assign(series.path).append(" = ");
    context_.timeline.state().find(series.path).append_string(text_, 40);
    imgui::text(text_);
    const std::span<const double> values = series.values;
    const SampleRange all(values);
    if (!all.empty()) {
        next_text(tr_("{0} to {1}", with_digits(all.low, 6), with_digits(all.high, 6)),
                  quiet_color());
    }

    const TickAxis axis(context_, ems(5));
    const auto y_of = [&](double value) {
        const double part = all.high > all.low ? (value - all.low) / (all.high - all.low) : 0.5;
        return axis.max.y - 4 - static_cast<float>(part) * (axis.max.y - axis.min.y - 8);
    };
    // A stride of ticks is about a pixel. Its whole range is drawn, so that no spike is missed.
    const Tick first = context_.timeline.replay().first_tick();
    const auto stride = static_cast<std::size_t>(
        1 + static_cast<float>(context_.timeline.replay().last_tick() - first) /
                (axis.max.x - axis.min.x));
    const ImU32 color = ImGui::GetColorU32(notice_color);
    for (std::size_t start = 0; start < values.size(); start += stride) {
        const auto run = values.subspan(start, std::min(stride + 1, values.size() - start));
        const SampleRange range(run);
        if (range.empty()) continue;
        const bool falls = run.front() > run.back();
        const Tick tick = first + static_cast<Tick>(start);
        ImGui::GetWindowDrawList()->AddLine(
            {axis.x_of(tick), y_of(falls ? range.high : range.low)},
            {axis.x_of(tick + std::ssize(run) - 1), y_of(falls ? range.low : range.high)}, color,
            1.5F);
    }
    axis.draw_playhead();

    const Tick tick = axis.tick_at_mouse();
    if (axis.hovered && tick - first < std::ssize(values)) {
        const double value = values[static_cast<std::size_t>(tick - first)];
        imgui::tooltip(std::isnan(value) ? tr_("Tick {0}: absent", tick)
                                         : tr_("Tick {0}: {1}", tick, with_digits(value, 10)));
    }
}

}  // namespace sim_bridge::detail
