#pragma once

#include <uikit/save/save_game.hpp>

#include <string>

namespace test {

/// A game with one section, "hero".
struct HeroGame {
    explicit HeroGame(uikit::SaveOptions options = {}, int section_version = 1,
                      uikit::Migration migrate = {})
        : save(std::move(options)) {
        save.add_section("hero", {.version = section_version,
                                  .write =
                                      [this](uikit::SaveWriter out) {
                                          out["name"] = name;
                                          out["level"] = level;
                                      },
                                  .read =
                                      [this](uikit::SaveReader in) {
                                          return [this, new_name = in["name"].text("nobody"),
                                                  new_level = in["level"].integer<int>(1)] {
                                              name = new_name;
                                              level = new_level;
                                          };
                                      },
                                  .migrate = std::move(migrate)});
    }
    HeroGame(const HeroGame&) = delete;
    HeroGame& operator=(const HeroGame&) = delete;

    uikit::Result<> write_at_level(int new_level, std::string_view path) {
        level = new_level;
        return save.write(path);
    }

    std::string name = "勇者";
    int level = 0;
    uikit::SaveGame save;
};

}  // namespace test
