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

int main() {
    Hero hero{"Ada", 7};
    uikit::SaveGame save;
    save.add_section("hero", section_for(hero));

    if (const auto written = save.write("saves/slot1.json"); !written) {
        std::puts(written.error().message().c_str());
    }

    hero = {};
    auto loaded = save.load("saves/slot1.json");
    if (!loaded && loaded.error().has_previous) loaded = save.load_previous("saves/slot1.json");
    if (!loaded) std::puts(loaded.error().message().c_str());
    std::printf("%s, level %d\n", hero.name.c_str(), hero.level);
}
