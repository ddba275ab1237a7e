#include <demo_app/inspect/viewer.hpp>

#include <demo_app/ui/theme.hpp>
#include <sim_bridge/state/namer.hpp>
#include <uikit/core/message.hpp>
#include <uikit/imgui/keys.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <utility>

namespace demo {
namespace {

namespace imgui = uikit::imgui;
using sim_bridge::Tick;
using uikit::detail::concat;
using uikit::detail::in_quotes;
using uikit::detail::printable;

/// `path` from the first folder in which it differs from `other`, or just its file's name.
std::string telling_part(std::string_view path, std::string_view other) {
    const auto name_of = [](std::string_view whole) {
        return whole.substr(whole.find_last_of("/\\") + 1);
    };
    if (name_of(path) != name_of(other)) return printable(name_of(path));
    const auto alike = std::ranges::mismatch(path, other).in1 - path.begin();
    return printable(
        path.substr(path.substr(0, static_cast<std::size_t>(alike)).find_last_of("/\\") + 1));
}

std::string describe(const sim_bridge::Replay& replay) {
    std::string text = concat(replay.sim_name().empty() ? "" : printable(replay.sim_name()) + ", ",
                              "ticks ", replay.first_tick(), " to ", replay.last_tick());
    if (replay.run_count() > 1)
        text += concat(", run ", replay.run() + 1, " of ", replay.run_count());
    if (replay.names().empty()) text += ", without names";
    return replay.cut_short() ? text + ", unfinished" : text;
}

}  // namespace

Viewer::Viewer(std::vector<Source> sources) : sources_(std::move(sources)), inspector_(timeline()) {
    // Of a game that is running, or that crashed, the end is what matters.
    follows_ = timeline().replay().cut_short();
    if (follows_) timeline().seek(timeline().replay().last_tick());
    seen_tick_ = timeline().tick();
    if (sources_.size() == 1) return;
    const std::string& left = sources_[0].path;
    const std::string& right = sources_[1].path;
    inspector_.compare_with(sources_[1].file.timeline(), telling_part(left, right),
                            telling_part(right, left));
}

uikit::Result<Viewer> Viewer::open(const ViewerOptions& options) {
    std::vector<Source> sources;
    for (const std::string& path : options.paths) {
        auto file = sim_bridge::ReplayFile::open(
            path, options.run ? std::optional(*options.run - 1) : std::nullopt);
        if (!file) return file.error();
        sources.push_back({path, *std::move(file)});
    }
    Viewer viewer(std::move(sources));
    if (options.tick) {
        if (auto reached = viewer.go_to(*options.tick); !reached) return reached.error();
    }
    if (!options.select.empty()) {
        if (auto found = viewer.select(options.select); !found) return found.error();
    }
    return viewer;
}

uikit::Result<> Viewer::go_to(Tick tick) {
    const sim_bridge::Replay& replay = timeline().replay();
    if (tick < replay.first_tick() || tick > replay.last_tick()) {
        return uikit::Error({.file = sources_[0].path},
                            concat("there is no tick ", tick, ": the ticks are ",
                                   replay.first_tick(), " to ", replay.last_tick()));
    }
    timeline().seek(tick);
    seen_tick_ = tick;
    follows_ = false;
    return {};
}

uikit::Result<> Viewer::select(const std::string& name_or_path) {
    const sim_bridge::Namer namer(timeline().replay().names(), timeline().state().root());
    std::string path = namer.raw_path(namer.state(), name_or_path);
    std::vector<std::string> names;
    for (const sim_bridge::EntityRow& row : namer.entities()) {
        names.push_back(namer.name(row.entity));
        if (!uikit::detail::same_name(names.back(), name_or_path)) continue;
        path = row.path();
        break;
    }
    if (!namer.state().find(path)) {
        const std::vector<std::string_view> known(names.begin(), names.end());
        return uikit::Error({.file = sources_[0].path},
                            concat("tick ", timeline().tick(), " has no ", in_quotes(name_or_path),
                                   uikit::detail::suggestion(name_or_path, known)));
    }
    inspector_.select(path);
    return {};
}

Tick Viewer::latest_tick() const {
    Tick latest = timeline().replay().last_tick();
    for (const Source& source : sources_) {
        const sim_bridge::Replay& replay = source.file.timeline().replay();
        if (replay.cut_short()) latest = std::min(latest, replay.last_tick());
    }
    return latest;
}

void Viewer::update(double seconds) {
    const sim_bridge::Comparison* comparison = inspector_.comparison();
    if (comparison == nullptr) sources_.erase(sources_.begin() + 1, sources_.end());
    // Following stops at a first difference, and when the playhead is moved short of the end.
    if (timeline().tick() != seen_tick_) follows_ = timeline().tick() >= latest_tick();
    const bool differs = comparison != nullptr && comparison->divergence;
    if (!std::exchange(differed_, differs) && differs) follows_ = false;

    since_growth_ += seconds;
    since_refresh_ += seconds;
    constexpr double refresh_period = 0.05;
    if (since_refresh_ >= refresh_period) {
        since_refresh_ = 0;
        for (Source& source : sources_) {
            const auto changed = source.file.refresh();
            source.problem = changed ? "" : changed.error().message();
            if (changed && *changed) since_growth_ = 0;
        }
    }
    if (follows_ && timeline().paused()) timeline().seek(latest_tick());
    timeline().advance(seconds);
    seen_tick_ = timeline().tick();
}

bool Viewer::animating() const {
    return inspector_.busy() || since_growth_ < 1 || (!timeline().paused() && !timeline().at_end());
}

void Viewer::draw() {
    read_keys();
    draw_header();
    inspector_.draw();
}

void Viewer::read_keys() {
    if (ImGui::IsAnyItemActive()) return;
    const bool back = imgui::key_pressed(imgui::Key::left);
    if (back || imgui::key_pressed(imgui::Key::right)) {
        timeline().pause();
        back ? timeline().step_back() : timeline().step();
    }
    if (imgui::key_pressed(imgui::Key::space, false)) {
        timeline().paused() ? timeline().play() : timeline().pause();
    }
    if (imgui::key_pressed(imgui::Key::home)) timeline().seek(timeline().replay().first_tick());
    if (imgui::key_pressed(imgui::Key::end)) timeline().seek(timeline().replay().last_tick());
}

void Viewer::draw_header() {
    const ImVec4 red = ImGui::ColorConvertU32ToFloat4(ui::color::red);
    for (const Source& source : sources_) {
        if (&source != sources_.data()) ImGui::SameLine(0, 2 * ImGui::GetFontSize());
        ImGui::AlignTextToFramePadding();
        const std::string& other =
            &source == sources_.data() ? sources_.back().path : sources_[0].path;
        imgui::text(telling_part(source.path, other),
                    ImGui::ColorConvertU32ToFloat4(ui::color::gold));
        imgui::tooltip(printable(source.path));
        ImGui::SameLine();
        imgui::text_disabled(describe(source.file.timeline().replay()));
    }
    if (timeline().replay().cut_short()) {
        ImGui::SameLine();
        ImGui::Checkbox("Follow", &follows_);
        imgui::tooltip("Stay at the latest tick as the file grows");
    }
    for (const Source& source : sources_) {
        if (!source.problem.empty()) imgui::text_wrapped(source.problem, red);
    }
}

std::string Viewer::report() const {
    std::string text;
    for (const Source& source : sources_) {
        text +=
            concat(printable(source.path), ": ", describe(source.file.timeline().replay()), '\n');
    }
    if (const sim_bridge::Comparison* comparison = inspector_.comparison()) {
        text += comparison->message() + '\n';
    }
    const sim_bridge::Replay& replay = timeline().replay();
    const Tick shown = replay.state_tick_before(timeline().tick());
    const sim_bridge::Namer namer(replay.names(), timeline().state().root());
    text += concat("showing tick ", shown);
    if (shown != timeline().tick())
        text += concat(", the last state stored before ", timeline().tick());
    const std::string_view selection = inspector_.selection();
    if (const sim_bridge::Value selected = namer.state().find(selection);
        selected && !selection.empty()) {
        text += concat(": ", namer.named_path(namer.state(), selection), " = ",
                       namer.text(selected, 1000));
    }
    return text + '\n';
}

}  // namespace demo
