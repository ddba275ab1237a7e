#include <demo_app/app.hpp>

#include <demo_app/game/requests.hpp>
#include <demo_app/game/worker_job.hpp>
#include <demo_app/ui/theme.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/task/work.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace demo {
namespace {

Alert tables_failed(std::string cause) {
    return {tr("The tables did not load"), std::move(cause)};
}

}  // namespace

App::App(AppOptions options)
    : options_(std::move(options)), fonts_(ui::text_sizes), slot_(options_.save) {}

uikit::Result<std::unique_ptr<App>> App::open(AppOptions options) {
    if (options.usual_save && !options.files.items.empty()) options.save.clear();
    auto content = load_content(options.files, [](double) { return true; });
    if (!content) return content.error();

    std::unique_ptr<App> app(new App(options));
    app->content_ = *content;
    app->has_untold_items_ = !options.files.items.empty();
    if (app->has_untold_items_) app->first_screen_ = "bag";
    app->start_loading_save(false);
    if (options.needs_good_save) {
        if (auto loaded = app->slot_.finish_load(); !loaded) return loaded.error();
    }
    auto window = Window::open(options.window);
    if (!window) return window.error();
    app->window_ = *std::move(window);
    uikit::imgui::enable_navigation();
    if (!app->fonts_.has_cjk()) {
        app->game_->services.events.push(
            Toast{"No Chinese font was found: install fonts-wqy-microhei"});
    }
    app->follow_save();
    return app;
}

ScreenContext App::context() {
    Services& services = game_->services;
    return {*game_,         services.bus,     services.commands,
            services.tasks, services.workers, screen_memory_};
}

void App::drop_game() {
    if (shell_) first_screen_ = shell_->current().name;
    shell_.reset();
    screen_memory_ = {};
    overlay_.reset();
    tasks_.reset();
    handlers_.end();
    old_game_ = std::exchange(game_, std::make_unique<Game>(content_, options_.game));
    if (!old_game_) return;
    // Freeing a million entries takes longer than a frame. The pool starts its jobs in order.
    uikit::Executor& workers = old_game_->services.workers;
    old_game_->save.reset(workers);
    old_game_freed_ = start_worker_job(workers, [] {});
}

void App::start_loading_save(bool previous) {
    drop_game();
    loading_seconds_ = 0;
    slot_.start_load(*game_, previous);
}

void App::start_new_game() {
    // The new game's first save keeps a copy of this one. If this fails, that is of the one before.
    static_cast<void>(slot_.flush());
    const Settings::Values settings = game_->settings.values();
    drop_game();
    game_->settings.set(settings);
    first_screen_ = "home";
    slot_.start_anew(*game_);
    play();
    game_->services.events.push(Toast{tr("A new game has begun.")});
}

void App::follow_save() {
    slot_.update(0);
    if (!slot_.load_progress()) play();
}

void App::draw_loading_frame(double seconds) {
    fit_to_window();
    window_->begin_frame(static_cast<float>(seconds));
    // A usual save takes a few frames, in which a progress bar would only flicker.
    loading_seconds_ += seconds;
    if (loading_seconds_ > 0.1) {
        draw_progress(tr("Loading your save"), slot_.load_progress().value_or(1));
    }
    window_->end_frame();
}

void App::play() {
    tasks_.emplace(game_->services.tasks, "client");
    loading_ = {};
    game_->begin();
    slot_.follow(*game_);
    make_screens(first_screen_);

    uikit::Commands& commands = game_->services.commands;
    handlers_ += commands.handle<ReloadTables>(
        [this](const ReloadTables&) { start_loading(options_.files); });
    handlers_ += commands.handle<LoadPreviousSave>(
        [this](const LoadPreviousSave&) { wants_previous_save_ = true; });
    handlers_ += commands.handle<NewGame>([this](const NewGame&) { wants_new_game_ = true; });
    handlers_ += commands.handle<OpenOverlay>([this](const OpenOverlay&) { overlay_open_ = true; });
}

void App::make_screens(const std::string& screen) {
    shell_.reset();
    shell_ = std::make_unique<Shell>(context());
    overlay_.emplace(game_->services);
    context().send(OpenScreen{screen});
}

void App::open_file(const std::string& path) {
    if (!is_replay_file(path))
        return start_loading({.folder = options_.files.folder, .items = path});
    if (context().send(OpenReplay{path})) context().send(OpenScreen{"battle"});
}

void App::start_loading(ContentFiles files) {
    tasks_->cancel(loading_);
    loading_ = tasks_->start("tables", load(std::move(files)));
}

uikit::Task<> App::load(ContentFiles files) {
    const auto read = [files](uikit::Work& work) {
        return load_content(files, [&](double part) {
            work.report_progress(static_cast<float>(part));
            return !work.cancelled();
        });
    };
    const auto content = co_await uikit::run_on(game_->services.workers, read);
    if (content) {
        loaded_.emplace(std::move(files), *content);
    } else {
        game_->services.events.push(tables_failed(content.error().message()));
    }
}

bool App::ends_saving(const ContentFiles& files) const {
    return options_.usual_save && !files.items.empty();
}

void App::adopt(const ContentFiles& files, Content loaded) {
    uikit::EventQueue& events = game_->services.events;
    if (ends_saving(files)) {
        if (const auto saved = slot_.flush(); !saved) {
            events.push(tables_failed(saved.error().message()));
            return;
        }
        slot_ = SaveSlot();
        slot_.follow(*game_);
    }
    const std::string screen = shell_->current().name;
    shell_.reset();  // first, or its views would follow the reload only to be destroyed
    game_->bag_jobs.stop();
    content_->reload(std::move(loaded));
    game_->follow_content();
    const bool is_new_table = std::exchange(options_.files, files).items != files.items;
    if (is_new_table) screen_memory_ = {};  // an old search would hide its items
    make_screens(screen);
    if (is_new_table) context().send(OpenScreen{"bag"});

    if (const std::size_t kept = game_->bags.inventory().kept_aside().size(); kept > 0) {
        events.push(Toast{std::string(
            tr("Stacks kept aside until the tables have a place for them: {0}", kept))});
    }
    if (is_new_table) return tell_of_guest_items();
    events.push(Toast{tr("The tables are loaded."), Toast::Tone::gain});
}

void App::tell_of_guest_items() {
    uikit::EventQueue& events = game_->services.events;
    if (options_.usual_save)
        events.push(Toast{tr("With a guest table open, the game is not saved.")});
    const std::string_view path = options_.files.items;
    const ui::Grouped count(std::ssize(content_->guest_items));
    events.push(Toast{std::string(tr("Items loaded from {0}: {1}",
                                     path.substr(path.find_last_of("/\\") + 1), count.c_str())),
                      Toast::Tone::gain});
}

void App::fit_to_window() {
    // Every screen is laid out for at least this much room at scale 1.
    const ImVec2 least_room{1024, 600};
    const ImVec2 size = window_->size();
    const float wanted =
        std::max(1.0F, size.y / 800) * static_cast<float>(game_->settings.zoom().get()) / 100;
    const float fitting = std::min({wanted, size.x / least_room.x, size.y / least_room.y});
    const float scale = std::max(0.5F, std::floor(fitting * 20) / 20);
    if (std::exchange(scale_, scale) != scale) ui::apply_theme(scale);
    fonts_.update(scale);
}

bool App::frame(double seconds, const Input& input) {
    dropped_files_.insert(dropped_files_.end(), input.dropped_files.begin(),
                          input.dropped_files.end());
    if (old_game_ && has_ended(old_game_freed_)) old_game_.reset();
    const bool replaces_screens = wants_previous_save_ || wants_new_game_ || loaded_;
    const bool is_ready = replaces_screens && !(shell_ && shell_->drop_hidden_screen());
    // An autosave that is under way goes first, since it changes which save is the previous one.
    if (is_ready && wants_previous_save_ && !game_->save.pending()) {
        wants_previous_save_ = false;
        start_loading_save(true);
    }
    if (is_ready && wants_new_game_ && slot_.catch_up()) {
        wants_new_game_ = false;
        start_new_game();
    }
    if (loading_save()) follow_save();
    if (loading_save()) {
        draw_loading_frame(seconds);
        return !input.quit;
    }

    if (std::exchange(has_untold_items_, false)) tell_of_guest_items();
    for (const std::string& path : std::exchange(dropped_files_, {})) open_file(path);
    if (is_ready && loaded_ && (!ends_saving(loaded_->first) || slot_.catch_up())) {
        const auto loaded = std::exchange(loaded_, {});
        adopt(loaded->first, std::move(*loaded->second));
    }

    meter_.start();
    game_->update(seconds);
    slot_.update(seconds);

    fit_to_window();
    window_->begin_frame(static_cast<float>(seconds));
    shell_->draw(meter_);
    if (tasks_->running(loading_)) {
        draw_progress(tr("Loading the tables"), tasks_->progress(loading_).value_or(0));
    }
    meter_.stop();
    if (input.toggle_overlay) overlay_open_ = !overlay_open_;
    if (overlay_open_) overlay_->draw(meter_, overlay_open_);
    window_->end_frame();
    window_->hold_keys(uikit::imgui::focus_is_moving());
    missed_glyphs_ = fonts_.missed_glyphs();
    return !input.quit;
}

bool App::animating() const {
    return loading_save() || wants_previous_save_ || wants_new_game_ || overlay_open_ ||
           missed_glyphs_ || loaded_ || tasks_->running(loading_) || game_->bag_jobs.busy() ||
           game_->arena.busy() || shell_->animating();
}

}  // namespace demo
