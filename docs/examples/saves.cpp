#include <uikit/core/executor.hpp>
#include <uikit/save/save_game.hpp>

#include <cstdio>
#include <string>

struct Hero {
    std::string name;
    int level = 1;
};

uikit::SaveSection section_for(Hero& hero) {
    const auto write = [&hero](uikit::SaveWriter out) {
        out["name"] = hero.name;
        out["level"] = hero.level;
    };
    const auto read = [&hero](uikit::SaveReader in) {
        const Hero copy{std::string(in["name"].text()), in["level"].integer<int>(1)};
        return [&hero, copy] { hero = copy; };  // runs only if every section is good
    };
    return {.write = write, .read = read};
}

void save_slot(uikit::SaveGame& save, const std::string& path) {
    const auto written = save.write(path);
    if (!written) std::puts(written.error().message().c_str());
    for (const uikit::Problem& note : written.notes) std::puts(note.message().c_str());
}

void open_slot(uikit::SaveGame& save, const std::string& path) {
    save.reset();  // or a slot with no save would start with the last one's hero
    auto loaded = save.load(path);
    if (loaded ? loaded->has_previous : loaded.error().has_previous) {
        loaded = save.load_previous(path);
    }
    if (!loaded) std::puts(loaded.error().message().c_str());
}

void autosave(uikit::SaveGame& save, const std::string& path) {
    uikit::ThreadPool worker(1);  // keep it for the whole run
    save.start_write(path, worker, [](const uikit::WriteResult& written) {
        std::puts(written ? "saved" : written.error().message().c_str());
    });
    save.poll();    // once a frame: calls that function when the write has ended
    save.finish();  // before the game exits
}

int main() {
    Hero hero;
    uikit::SaveGame save;
    save.add_section("hero", section_for(hero));

    open_slot(save, "saves/slot1.json");
    hero = {"Ada", 7};
    save_slot(save, "saves/slot1.json");

    open_slot(save, "saves/slot2.json");
    std::printf("slot 2: level %d\n", hero.level);
    open_slot(save, "saves/slot1.json");
    std::printf("slot 1: %s, level %d\n", hero.name.c_str(), hero.level);

    hero.level = 8;
    autosave(save, "saves/slot1.json");
}
