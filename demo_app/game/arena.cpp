#include <demo_app/game/arena.hpp>

#include <demo_app/platform/files.hpp>
#include <sim_bridge/battle_view/orders.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <type_traits>
#include <utility>

namespace demo {

bool is_replay_file(const std::string& path) {
    return file_starts_with(path, "\x89REPLAY") || path.ends_with(".replay");
}

sim_bridge::battle_view::Wording Match::words() const {
    return sim_bridge::battle_view::Wording(sim(), translator());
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
             Equipment& equipment, ArenaOptions options)
    : services_(services),
      content_(content),
      stats_(stats),
      equipment_(equipment),
      options_(std::move(options)) {
    subscriptions_ += services.commands.handle<StartBattle>(
        [this](const StartBattle& request) { return start(request); });
    subscriptions_ += services.commands.handle<OpenReplay>(
        [this](const OpenReplay& request) { return open(request); });
    handle_in_match<SaveReplay>([this](const SaveReplay&) { return save_replay(); });
    handle_in_match<GiveOrder>([this](const GiveOrder& request) { return give(request); });
    handle_in_match<PauseBattle>([this](const PauseBattle& request) {
        request.paused ? match_->timeline.pause() : match_->timeline.play();
    });
    handle_in_match<StepBattle>([this](const StepBattle&) {
        match_->timeline.pause();
        match_->timeline.step();
    });
    handle_in_match<SeekBattle>([this](const SeekBattle& request) {
        match_->timeline.pause();
        match_->timeline.seek(std::min(request.tick, match_->timeline.replay().last_tick()));
    });
    handle_in_match<SetBattleSpeed>(
        [this](const SetBattleSpeed& request) { match_->timeline.set_speed(request.speed); });
    handle_in_match<SelectUnit>(
        [this](const SelectUnit& request) { match_->selected = request.unit; });
    subscriptions_ += services.bus.subscribe<sim_bridge::Live<battle::Ended>>(
        [this](const sim_bridge::Live<battle::Ended>& live) { settle(live.event); });
    subscriptions_ += services.bus.subscribe<LootPaid>([this](const LootPaid& paid) {
        if (match_ && match_->number == paid.battle) match_->loot = paid;
    });
}

void Arena::update(double seconds) {
    if (match_) match_->timeline.advance(seconds);
}

bool Arena::running() const {
    return match_ && !match_->timeline.paused() && !match_->timeline.at_end();
}

uikit::Result<> Arena::start(const StartBattle& request) {
    const auto scenario =
        std::find_if(content_.scenarios.begin(), content_.scenarios.end(),
                     [&](const Scenario& known) { return known.id == request.scenario; });
    if (scenario == content_.scenarios.end()) {
        return uikit::Error(fmt::format("there is no scenario {:?}", request.scenario));
    }
    const uikit::Count begun = stats_.count("battle");
    auto created = battle::Battle::create({
        .rules = scenario->rules,
        .seed = options_.seed + static_cast<std::uint64_t>(begun),
        .equipment = battle_equipment(),
    });
    if (!created) return created.error();

    created->set_executor(services_.workers);
    replace_match(BattleTimeline(std::move(*created)));
    for (const uikit::Entry& potion : equipment_.potions()) match_->potions.push_back(potion.item);
    services_.bus.publish(StatAdded{"battle"});
    match_->scenario = request.scenario;
    match_->number = stats_.count("battle");
    return {};
}

// Each item is a source of its own, so the why panel names it.
std::vector<battle::Equipment> Arena::battle_equipment() const {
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
    return worn;
}

uikit::Result<> Arena::open(const OpenReplay& request) {
    auto replay = sim_bridge::Replay::load(request.path);
    if (!replay) return replay.error();
    auto timeline = BattleTimeline::open(std::move(*replay));
    if (!timeline) return timeline.error();
    replace_match(std::move(*timeline));
    return {};
}

void Arena::replace_match(BattleTimeline timeline) {
    if (match_) services_.bus.publish(MatchEnding{});
    match_ = std::make_unique<Match>(std::move(timeline), services_);
    match_->timeline.play();
}

// The last hash in the name tells battles apart, so saving never replaces another one's file.
uikit::Result<> Arena::save_replay() {
    const sim_bridge::Replay& replay = match_->timeline.replay();
    const std::string name =
        "battle-" + sim_bridge::hash_text(replay.hash(replay.last_tick())) + ".replay";
    const std::string path = path_in(options_.replay_folder, name);
    if (const auto saved = replay.write(path); !saved) return saved.error();
    services_.events.push(Toast{std::string(tr("Replay saved: {0}", path))});
    return {};
}

uikit::Result<> Arena::give(const GiveOrder& request) {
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
    if (ending.winner != player_team) return;
    BattleWon won{match_->number};
    for (const battle::Loot& drop : match_->sim().loot()) {
        // A reload during the battle may have dropped the item.
        if (const auto item = content_.catalog.find(drop.item))
            won.loot.push_back({item, drop.count});
    }
    services_.events.push(std::move(won));
}

}  // namespace demo
