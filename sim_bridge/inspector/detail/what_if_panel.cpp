#include <sim_bridge/inspector/detail/panels.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>

namespace sim_bridge::detail {
namespace {

Phrase describe_outcome(const AnyTimeline& fork, const Namer& namer) {
    if (!fork.at_end()) return phrase("still going at tick {0}", fork.tick());
    Phrase outcome = phrase("finished at tick {0}", fork.tick());
    const Snapshot events = fork.events();
    events.root().each([&](const Part& event) {
        if (event.index + 1 < events.root().size()) return;
        outcome = phrase("finished at tick {0}, {1}", fork.tick(), namer.text(event.value, 60));
    });
    return outcome;
}

std::size_t cost_of_fork(const PanelContext& context) {
    return 6 * context.cost_of_tick();
}

/// Forks of one tick begin at that tick.
std::optional<Tick> parting_tick(const Replay& left, const Replay& right) {
    const Tick last = std::min(left.last_tick(), right.last_tick());
    for (Tick tick = left.first_tick(); tick <= last; ++tick) {
        if (left.hash(tick) != right.hash(tick)) return tick;
    }
    return std::nullopt;
}

}  // namespace

void WhatIfPanel::draw() {
    if (!context_.timeline.has_sim()) {
        return draw_hint(tr_("What if needs the game's own code, and this is only its recording."));
    }
    if (imgui::button(tr_("Fork here"))) fork();
    if (!origin_) {
        draw_problem(problem_);
        return draw_hint(
            tr_("Fork at this tick, change fields, commands or rules, and run both futures. "
                "The timeline itself does not change."));
    }
    next_text(tr_("from tick {0}", origin_->tick()));
    input_tick(tr_("to"), until_, origin_->tick() + 1, max_tick);
    if (changed_) {
        if (next_button(tr_("Edit"))) changed_.reset();
    } else if (next_button(tr_("Run"))) {
        run();
    }
    draw_problem(problem_);
    changed_ ? draw_outcome() : draw_editors();
}

void WhatIfPanel::fork() {
    AnyTimeline& timeline = context_.timeline;
    timeline.pause();
    auto forked = timeline.fork(timeline.state());
    problem_ = forked ? "" : forked.error().message();
    if (!forked) return;
    context_.spend(cost_of_fork(context_));
    origin_.emplace(std::move(*forked));
    changed_.reset();
    namer_ = context_.namer;
    state_editor_.open(timeline.state(), timeline.state(), context_.field.path);
    commands_.clear();

    const Replay& replay = timeline.replay();
    until_ = std::max(replay.last_tick(), timeline.tick() + Tick{10} * replay.ticks_per_second());
    Tick first = timeline.tick() + 1;
    while (first <= replay.last_tick() && replay.commands(first).size() == 0) ++first;
    open_commands(first <= replay.last_tick() ? first : timeline.tick() + 1);
}

const Namer& WhatIfPanel::world() {
    if (keep_if_new(named_version_, state_editor_.version())) {
        namer_.look_at(state_editor_.edited().root());
    }
    return namer_;
}

void WhatIfPanel::draw_editors() {
    const auto choice = [&](const uikit::Translation& title, Mode mode) {
        if (ImGui::RadioButton(imgui::Label(title).c_str(), mode_ == mode) && commit())
            mode_ = mode;
    };
    choice(tr_("Fields"), Mode::fields);
    ImGui::SameLine();
    choice(tr_("Commands"), Mode::commands);
    ImGui::SameLine();
    choice(tr_("Rules"), Mode::rules);
    ImGui::PushID(static_cast<int>(mode_));
    if (mode_ == Mode::commands) draw_commands();
    if (mode_ == Mode::rules) draw_rules();
    if (mode_ == Mode::fields) {
        FieldRef shown = context_.selection;
        shown.follow(world());
        state_editor_.draw(world(), shown.find(world()) ? std::string_view(shown.path) : "");
    }
    ImGui::PopID();
    if (context_.recall_unknown({context_.timeline, namer_, origin_->tick()}))
        context_.busy_frame = ImGui::GetFrameCount();
}

void WhatIfPanel::open_commands(Tick tick) {
    commands_tick_ = tick;
    const Snapshot original = origin_->commands(tick);
    const auto edited = commands_.find(tick);
    commands_editor_.open(original, edited != commands_.end() ? edited->second : original);
}

void WhatIfPanel::draw_commands() {
    Tick tick = commands_tick_;
    input_tick(tr_("of tick"), tick, origin_->tick() + 1, max_tick);
    if (tick != commands_tick_ && commit()) open_commands(tick);
    const std::size_t count = commands_editor_.edited().root().size();
    if (next_button(tr_("Add")) && commit())
        commands_editor_.set(world(), "", std::to_string(count + 1));
    if (count > 0 && next_button(tr_("Drop last")) && commit()) {
        commands_editor_.set(world(), "", std::to_string(count - 1));
    }

    const Replay& replay = context_.timeline.replay();
    const bool was_played =
        commands_tick_ >= replay.first_tick() && commands_tick_ <= replay.last_tick();
    const Players players = was_played ? replay.players(commands_tick_) : Players{};
    for (std::size_t i = 0; i < count; ++i) {
        if (players.sender(i) == no_player) continue;
        imgui::text_disabled(tr_("[{0}] is from player {1}", i, players.sender(i)));
    }
    commands_editor_.draw(world(), "");
}

void WhatIfPanel::draw_rules() {
    leave_room_for(tr_("Add"));
    imgui::search_box("rule", rule_, tr_("Rule or setup field = value"));
    const bool entered = was_entered();
    if (next_button(tr_("Add")) || entered) commit_rule();

    for (std::size_t i = 0; i < rules_.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const bool removed = imgui::button(tr_("Remove"));
        ImGui::PopID();
        next_text(rules_[i].path + " = " + rules_[i].text, notice_color);
        if (removed) rules_.erase(rules_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    draw_hint(
        tr_("Click a field of the setup, or type the path of a rule if the game takes those."));
    const Value setup = origin_->replay().setup();
    if (setup.size() == 0) return;
    const auto click = setup_tree_.draw(
        {.namer = world(), .value = setup, .path = "", .chosen = "", .counterpart = setup},
        ImGui::GetContentRegionAvail().y);
    if (click && setup.find(click->path).kind() < Kind::list) {
        rule_ = click->path + " = " + setup.find(click->path).to_string();
    }
}

bool WhatIfPanel::commit_rule() {
    using uikit::detail::trim;
    problem_.clear();
    const std::string_view typed = trim(rule_);
    if (typed.empty()) return true;
    const std::size_t sign = typed.find('=');
    if (sign == std::string_view::npos) {
        problem_ = "expected PATH = VALUE, found " + uikit::detail::in_quotes(typed);
        return false;
    }
    const std::string_view path = trim(typed.substr(0, sign));
    std::vector<SetupChange> rules = rules_;
    std::erase_if(rules, [&](const SetupChange& rule) { return rule.path == path; });
    rules.push_back({std::string(path), std::string(trim(typed.substr(sign + 1)))});
    if (const auto tried = origin_->fork(origin_->state(), rules); !tried) {
        problem_ = tried.error().message();
        return false;
    }
    rules_ = std::move(rules);
    rule_.clear();
    return true;
}

bool WhatIfPanel::commit() {
    if (!state_editor_.commit(world()) || !commands_editor_.commit(world())) return false;
    commands_.erase(commands_tick_);
    if (commands_editor_.is_changed()) commands_.emplace(commands_tick_, commands_editor_.edited());
    return commit_rule();
}

void WhatIfPanel::run() {
    if (!commit()) return;
    auto changed = origin_->fork(state_editor_.edited(), rules_);
    problem_ = changed ? "" : changed.error().message();
    if (!problem_.empty()) return;
    for (const auto& [tick, list] : commands_) {
        if (const auto set = changed->set_commands(tick, list); !set) {
            problem_ = set.error().message();
            return;
        }
    }
    context_.spend(cost_of_fork(context_));
    unchanged_.reset();
    changed_.emplace(std::move(*changed));
    outcome_.reset();
}

/// Returns whether both have come to their end.
bool WhatIfPanel::run_forks() {
    if (!unchanged_) {
        if (!context_.afford(cost_of_fork(context_))) return false;
        auto unchanged = origin_->fork(origin_->state());
        if (!unchanged) {
            problem_ = unchanged.error().message();
            return false;
        }
        unchanged_.emplace(std::move(*unchanged));
    }
    for (AnyTimeline* fork : {&*changed_, &*unchanged_}) {
        while (fork->tick() > until_ || (fork->tick() < until_ && !fork->at_end())) {
            outcome_.reset();
            const bool goes_back = fork->tick() > until_;
            if (!context_.afford(goes_back ? fork->budget().per_frame() : context_.cost_of_tick()))
                return false;
            goes_back ? fork->scrub_to(until_) : fork->seek(fork->tick() + 1);
            if (goes_back) fork->advance(0);
        }
    }
    return true;
}

void WhatIfPanel::describe_outcomes() {
    std::array namers{world(), world()};
    const std::array<PanelContext::Side, 2> sides{
        {{*unchanged_, namers[0], unchanged_->tick()}, {*changed_, namers[1], changed_->tick()}}};
    std::array<Phrase, 2> ends;
    const auto describe = [&] {
        differences_ =
            diff(namers[0].state(), namers[1].state(), namers[0], namers[1], max_differences);
        for (std::size_t i = 0; i < 2; ++i) ends[i] = describe_outcome(sides[i].run, namers[i]);
    };
    for (const PanelContext::Side& side : sides) side.namer.look_at(side.run.state().root());
    describe();
    bool has_learned = false;
    for (const PanelContext::Side& side : sides) {
        const std::vector<EntityRef> unknown = side.namer.take_unknown();
        has_learned |= context_.recall(side.run, side.namer, unknown, side.tick);
        // A namer seeks each entity only once, so another looks before the fork.
        context_.recall(context_.timeline, namer_, unknown, origin_->tick());
        for (const EntityRef entity : unknown) has_learned |= side.namer.remember(entity, namer_);
    }
    if (has_learned) describe();
    const std::optional<Tick> parting = parting_tick(unchanged_->replay(), changed_->replay());
    outcome_ = {ends[0], ends[1],
                parting ? phrase("They part at tick {0}", *parting)
                        : phrase("The two are the same at every tick")};
}

void WhatIfPanel::draw_outcome() {
    if (run_forks() && !outcome_ && context_.afford(2 * context_.cost_of_tick()))
        describe_outcomes();
    if (!outcome_) {
        // One runs after the other, so this goes through the ticks at half their speed.
        const Tick second = unchanged_ ? unchanged_->tick() : origin_->tick();
        return draw_hint(tr_("Running: tick {0}", (changed_->tick() + second) / 2));
    }
    imgui::text_wrapped(tr_("As it was: {0}", outcome_->unchanged.in(tr_)));
    imgui::text_wrapped(tr_("What if: {0}", outcome_->changed.in(tr_)));
    imgui::text_wrapped(outcome_->parting.in(tr_));
    draw_differences(context_, differences_, tr_("As it was"), tr_("What if"));
}

}  // namespace sim_bridge::detail
