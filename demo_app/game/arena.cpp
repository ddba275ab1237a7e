#include <demo_app/game/arena.hpp>

#include <demo_app/game/worker_job.hpp>
#include <sim_bridge/battle_view/orders.hpp>
#include <uikit/task/wait.hpp>
#include <uikit/task/work.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <type_traits>
#include <utility>

namespace demo {
namespace {

/// How much stronger the enemy is, in percent. At the least, a squad with no gear and no orders
/// loses about one skirmish in four. At the most, one with the best gear still wins nearly all.
uikit::Count enemy_strength(const PlayerStats& stats) {
    constexpr uikit::Count least = 15;
    constexpr uikit::Count step = 5;
    constexpr uikit::Count most_steps = 9;
    return least +
           step * std::clamp<uikit::Count>(stats.count("win") - stats.count("loss"), 0, most_steps);
}

}  // namespace

bool is_replay_file(const std::string& path) {
    return file_starts_with(path, "\x89REPLAY") || path.ends_with(".replay");
}

sim_bridge::battle_view::Wording Match::words() const {
    return sim_bridge::battle_view::Wording(sim(), translator());
}

bool Match::waits_for_start() const {
    return !scenario.empty() && timeline.is_live() && timeline.paused() &&
           timeline.replay().last_tick() == 0;
}

template <class Command, class Handler>
void Arena::handle_in_match(Handler handler) {
    subscriptions_ += services_.commands.handle<Command>(
        [this, handler](const Command& request) -> uikit::Result<> {
            if (!match_) return uikit::Error(tr("No battle has begun."));
            if constexpr (std::is_void_v<decltype(handler(request))>) {
                handler(request);
                return {};
            } else {
                return handler(request);
            }
        });
}

Arena::Arena(Services& services, const Content& content, const PlayerStats& stats,
             const uikit::Inventory& inventory, Equipment& equipment, ArenaOptions options)
    : services_(services),
      content_(content),
      stats_(stats),
      equipment_(equipment),
      options_(std::move(options)) {
    subscriptions_ += services.commands.handle<StartBattle>(
        [this](const StartBattle& request) { return start(request); });
    subscriptions_ += services.commands.handle<OpenReplay>(
        [this](const OpenReplay& request) { return open(request); });
    handle_in_match<SaveReplay>([this](const SaveReplay&) { tasks_.start("save", save_replay()); });
    handle_in_match<GiveOrder>([this](const GiveOrder& request) { return give(request); });
    handle_in_match<PlayOnFromHere>([this](const PlayOnFromHere&) {
        BattleTimeline& timeline = match_->timeline;
        return timeline.set_commands(timeline.tick() + 1, timeline.commands(timeline.tick() + 1));
    });
    handle_in_match<PauseBattle>([this](const PauseBattle& request) {
        request.paused ? match_->timeline.pause() : match_->timeline.play();
    });
    handle_in_match<StepBattle>([this](const StepBattle&) {
        match_->timeline.pause();
        match_->timeline.step();
    });
    handle_in_match<SeekBattle>([this](const SeekBattle& request) {
        match_->timeline.pause();
        match_->timeline.scrub_to(request.tick);
    });
    handle_in_match<SetBattleSpeed>(
        [this](const SetBattleSpeed& request) { match_->timeline.set_speed(request.speed); });
    handle_in_match<SelectUnit>(
        [this](const SelectUnit& request) { match_->selected = request.unit; });
    subscriptions_ += services.bus.subscribe<sim_bridge::Live<battle::Ended>>(
        [this](const sim_bridge::Live<battle::Ended>& live) { settle(live.event); });
    subscriptions_ += inventory.subscribe([this] { bags_changed_ = true; });
    subscriptions_ += services.bus.subscribe<LootPaid>([this](const LootPaid& paid) {
        if (match_ && match_->number == paid.battle) match_->loot = paid;
    });
}

void Arena::update(double seconds) {
    if (!match_) return;
    follow_gear();
    match_->timeline.advance(seconds);
}

bool Arena::running() const {
    return match_ && !match_->timeline.paused() && !match_->timeline.at_end();
}

bool Arena::busy() const {
    return !tasks_.empty() || (match_ && match_->timeline.scrubbing());
}

std::vector<ListedFile> Arena::saved_replays() const {
    return newest_files(options_.replay_folder, ".replay");
}

uikit::Result<> Arena::start(const StartBattle& request) {
    const auto scenario =
        std::find_if(content_.scenarios.begin(), content_.scenarios.end(),
                     [&](const Scenario& known) { return known.id == request.scenario; });
    if (scenario == content_.scenarios.end()) {
        return uikit::Error(fmt::format("there is no scenario {:?}", request.scenario));
    }
    auto ready = set_up(request.scenario, scenario->rules, stats_.count("battle") + 1);
    if (!ready) return ready;
    services_.bus.publish(StatAdded{"battle"});
    if (request.at_once) match_->timeline.play();
    return {};
}

uikit::Result<> Arena::set_up(std::string scenario, const battle::SharedRules& rules,
                              uikit::Count number) {
    auto created = battle::Battle::create({
        .rules = rules,
        .seed = options_.seed + static_cast<std::uint64_t>(number - 1),
        .equipment = battle_equipment(*rules),
    });
    if (!created) return created.error();

    created->set_executor(services_.workers);
    replace_match(BattleTimeline(std::move(*created)));
    match_->timeline.pause();
    for (const uikit::Entry& potion : equipment_.potions()) match_->potions.push_back(potion.item);
    match_->scenario = std::move(scenario);
    match_->number = number;
    return {};
}

// Gear that the player puts on before pressing Start counts in this battle, whose orders stand.
void Arena::follow_gear() {
    if (!std::exchange(bags_changed_, false) || !match_->waits_for_start()) return;
    const battle::Setup setup = match_->sim().setup();
    constexpr auto effect = &battle::Equipment::modifiers;
    if (std::ranges::equal(setup.equipment, battle_equipment(*setup.rules), {}, effect, effect))
        return;
    const sim_bridge::Snapshot orders = match_->timeline.commands(1);
    const double speed = match_->timeline.speed();
    const sim_bridge::Entity selected = match_->selected;
    report(set_up(match_->scenario, setup.rules, match_->number));
    match_->timeline.set_speed(speed);
    match_->selected = selected;
    report(match_->timeline.set_commands(1, orders));
}

// Each item is a source of its own, so the why panel names it.
std::vector<battle::Equipment> Arena::battle_equipment(const battle::Rules& rules) const {
    std::vector<battle::Equipment> worn;
    equipment_.each_item([&](uikit::ItemId item) {
        const Bonus bonus = Bonus::of(content_.catalog[item]);
        std::string modifiers;
        const auto add = [&](const char* attribute, std::int64_t amount, const char* unit) {
            if (amount == 0) return;
            modifiers +=
                fmt::format("{}{} {:+}{}", modifiers.empty() ? "" : "; ", attribute, amount, unit);
        };
        add("attack", bonus.attack, "%");
        add("weapon.power", bonus.attack, "%");
        add("armor", bonus.armor, "");
        add("max_health", bonus.health, "%");
        add("speed", bonus.speed, "%");
        if (!modifiers.empty())
            worn.push_back({std::string(content_.name_of(item)), modifiers, player_team});
    });
    if (rules.teams[player_team].reward.empty()) return worn;
    const std::string stronger =
        fmt::format("attack +{0}%; weapon.power +{0}%; max_health +{0}%", enemy_strength(stats_));
    const auto teams = static_cast<battle::Team>(rules.teams.size());
    for (battle::Team team = 0; team < teams; ++team) {
        if (team != player_team) worn.push_back({tr("Veterans"), stronger, team});
    }
    return worn;
}

uikit::Result<> Arena::open(const OpenReplay& request) {
    if (request.at_once) return play_replay(sim_bridge::Replay::load(request.path));
    tasks_.cancel(loading_);
    loading_ = tasks_.start("open", load_replay(request.path));
    return {};
}

uikit::Task<> Arena::load_replay(std::string path) {
    const auto load = [path] { return sim_bridge::Replay::load(path); };
    auto replay = co_await uikit::run_on(services_.workers, load);
    loading_ = {};
    report(play_replay(std::move(replay)));
}

uikit::Result<> Arena::play_replay(uikit::Result<sim_bridge::Replay> replay) {
    if (!replay) return replay.error();
    auto timeline = BattleTimeline::open(std::move(*replay));
    if (!timeline) return timeline.error();
    replace_match(std::move(*timeline));
    return {};
}

void Arena::report(const uikit::Result<>& result) {
    if (!result) services_.events.push(Toast{result.error().message(), Toast::Tone::refusal});
}

void Arena::replace_match(BattleTimeline timeline) {
    tasks_.cancel(loading_);
    if (match_) services_.bus.publish(MatchEnding{});
    match_ = std::make_unique<Match>(std::move(timeline), services_);
    match_->timeline.play();
}

// The last hash in the name tells battles apart, so saving never replaces another one's file.
uikit::Task<> Arena::save_replay() {
    const sim_bridge::Replay& replay = match_->timeline.replay();
    const std::string name =
        fmt::format("{}-{}.replay", match_->scenario.empty() ? "battle" : match_->scenario,
                    sim_bridge::hash_text(replay.hash(replay.last_tick())));
    const std::string path = path_in(options_.replay_folder, name);
    auto written = start_worker_job(
        services_.workers, [copy = replay.copy_for_writing(), path] { return copy.write(path); });
    co_await uikit::until([&] { return has_ended(written); });
    const uikit::Result<> saved = written.get();
    report(saved);
    if (saved) services_.events.push(Toast{std::string(tr("Replay saved: {0}", path))});
}

uikit::Result<> Arena::give(const GiveOrder& request) {
    if (match_->in_the_past()) {
        return uikit::Error(
            tr("An order here would erase what follows. Press “Play on from here” first."));
    }
    battle::Command order = request.order;
    order.team = player_team;
    std::optional<battle::Refusal> refusal;
    bool obeyed = false;
    for (const auto& command :
         sim_bridge::battle_view::group_order(match_->sim(), request.units, order)) {
        if (const auto allowed = match_->sim().dry_run(command); !allowed) {
            refusal = allowed.error().reason;
        } else {
            match_->timeline.send(command);
            obeyed = true;
        }
    }
    if (obeyed) return {};
    if (refusal) return uikit::Error(std::string(match_->words().of(*refusal)));
    return uikit::Error(tr("Select your own units first: they are the blue ones."));
}

void Arena::settle(const battle::Ended& ending) {
    equipment_.spend_potions(std::exchange(match_->potions, {}));
    if (ending.winner != player_team) return services_.bus.publish(StatAdded{"loss"});
    BattleWon won{match_->number};
    for (const battle::Loot& drop : match_->sim().loot()) {
        // A reload during the battle may have dropped the item.
        if (const auto item = content_.catalog.find(drop.item))
            won.loot.push_back({item, drop.count});
    }
    services_.events.push(std::move(won));
}

}  // namespace demo
