#pragma once

#include <tests/support/files.hpp>
#include <uikit/io/file.hpp>
#include <uikit/save/save_game.hpp>

#include <algorithm>
#include <map>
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

    uikit::WriteResult write_at_level(int new_level, std::string_view path) {
        level = new_level;
        return save.write(path);
    }

    std::string name = "勇者";
    int level = 0;
    uikit::SaveGame save;
};

/// A section that is one number, which is 0 with no save.
inline uikit::SaveSection number_section(int& number) {
    return {.write = [&](uikit::SaveWriter out) { out = number; },
            .read =
                [&](uikit::SaveReader in) {
                    return [&number, value = in.integer<int>()] { number = value; };
                }};
}

/// The names of the files below `folder`, each with its contents.
inline std::map<std::string, std::string> files_in(const TempFolder& folder) {
    std::map<std::string, std::string> files;
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(uikit::detail::to_path(folder.path()))) {
        const std::string path = uikit::detail::to_utf8(file.path());
        if (file.is_regular_file()) files[path.substr(folder.path().size() + 1)] = read(path);
    }
    return files;
}

/// Whether some file below `folder` has `text` in it.
inline bool some_file_has(const TempFolder& folder, std::string_view text) {
    return std::ranges::any_of(files_in(folder), [&](const auto& file) {
        return file.second.find(text) != std::string::npos;
    });
}

}  // namespace test
