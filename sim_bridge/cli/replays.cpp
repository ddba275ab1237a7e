#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/cli/commands.hpp>
#include <sim_bridge/cli/open_replay.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/verify.hpp>

namespace sim_bridge::cli {
namespace {

using battle::Battle;

void remark(const std::string& path, std::string text) {
    const uikit::Problem note{{.file = path}, std::move(text)};
    std::fprintf(stderr, "%s\n", note.message().c_str());
}

bool stores_every_state(const Replay& replay) {
    for (Tick tick = replay.first_tick(); tick <= replay.last_tick();
         tick = replay.next_tick(tick)) {
        if (replay.state_tick_before(tick) != tick) return false;
    }
    return true;
}

}  // namespace

uikit::Result<Replay> load_replay(const std::string& path, std::optional<std::size_t> run) {
    auto replay = Replay::load(path, run);
    if (!replay) return replay;
    if (!run && replay->run_count() > 1) {
        remark(path, concat("this is the last of the runs 0 to ", replay->run(),
                            "; --run picks another"));
    }
    if (replay->cut_short()) remark(path, concat("cut short after tick ", replay->last_tick()));
    return replay;
}

AnyTimeline readable(Replay replay) {
    if (replay.sim_name() == Battle::name &&
        (replay.names().empty() || !stores_every_state(replay))) {
        if (auto playable = Timeline<Battle>::open(replay)) return std::move(*playable);
    }
    return AnyTimeline::without_sim(std::move(replay));
}

Outcome verify_replay(const std::string& path, std::optional<std::size_t> run,
                      bool with_sync_test) {
    const auto replay = load_replay(path, run);
    if (!replay) return replay.error();
    const auto verdict =
        with_sync_test ? sync_test<Battle>(*replay) : sim_bridge::verify_replay<Battle>(*replay);
    if (!verdict) return uikit::Error({.file = path}, verdict.error().message());
    print_line(verdict->divergence
                   ? "failed: " + verdict->divergence->message()
                   : concat("ok: ", verdict->comparisons, " comparisons, final hash ",
                            hash_text(replay->hash(replay->last_tick()))));
    return !verdict->divergence;
}

Outcome diff_replays(const std::string& left_path, const std::string& right_path,
                     std::optional<std::size_t> run) {
    auto left = load_replay(left_path, run);
    if (!left) return left.error();
    auto right = load_replay(right_path, run);
    if (!right) return right.error();

    const Comparison found = compare(readable(std::move(*left)), readable(std::move(*right)));
    print_line(found.message());
    return found.same();
}

}  // namespace sim_bridge::cli
