#include <tests/save/hero.hpp>
#include <tests/support/checks.hpp>

namespace {

namespace fs = std::filesystem;

/// `link` leads to a save at level 2.
struct LinkedSave {
    LinkedSave() {
        fs::create_directory(folder.path("cloud"));
        fs::create_symlink("cloud/save.json", link);
        test::ok(game.write_at_level(1, link));
        test::ok(game.write_at_level(2, link));
    }
    test::TempFolder folder;
    std::string link = folder.path("link.json");
    test::HeroGame game;
};

}  // namespace

TEST_CASE_FIXTURE(LinkedSave, "a save and its previous one stay symbolic links") {
    fs::remove(link + ".previous");
    fs::create_symlink("cloud/older.json", link + ".previous");
    test::ok(game.write_at_level(3, link));
    CHECK(fs::is_symlink(link));
    CHECK(fs::is_symlink(link + ".previous"));
    CHECK(test::read(folder.path("cloud/save.json")) == test::Containing{R"("level":3)"});
    CHECK(test::read(folder.path("cloud/older.json")) == test::Containing{R"("level":2)"});
}

TEST_CASE_FIXTURE(LinkedSave,
                  "a link whose drive is away for one run stays, and so does its save") {
    std::string path = link;
    SUBCASE("a link to the file") {}
    SUBCASE("a link to its folder") {
        fs::create_directory_symlink("cloud", folder.path("saves"));
        path = folder.path("saves/save.json");
    }
    fs::rename(folder.path("cloud"), folder.path("unplugged"));
    test::HeroGame next;
    CHECK(next.save.load(path).error().kind == uikit::LoadError::Kind::unreadable);
    CHECK(next.write_at_level(50, path).error().code() == uikit::ErrorCode::file_access);
    CHECK(fs::is_symlink(link));
    CHECK_FALSE(fs::exists(folder.path("cloud")));

    fs::rename(folder.path("unplugged"), folder.path("cloud"));
    for (const int level : {51, 52}) test::ok(next.write_at_level(level, path));
    CHECK(test::some_file_has(folder, R"("level":2,)"));
}

TEST_CASE_FIXTURE(LinkedSave, "a link whose file is missing is written through") {
    fs::remove(folder.path("cloud/save.json"));
    test::HeroGame next;
    CHECK(test::ok(next.save.load(link)).has_previous);
    for (const int level : {51, 52}) test::ok(next.write_at_level(level, link));
    CHECK(fs::is_symlink(link));
    CHECK(test::some_file_has(folder, R"("level":1,)"));
}

TEST_CASE("links that go round in a circle are an error") {
    const test::TempFolder folder;
    fs::create_symlink("save.json", folder.path("save.json"));
    CHECK_FALSE(test::HeroGame().save.write(folder.path("save.json")));
    CHECK(fs::is_symlink(folder.path("save.json")));
}

TEST_CASE("a save's permissions pass to the next one, to its previous one and to every copy") {
    for (const auto mode : {fs::perms{0600}, fs::perms{0666}, fs::perms{0440}}) {
        const test::TempFolder folder;
        const std::string path = folder.path("save.json");
        test::HeroGame game;
        for (const int level : {1, 2}) test::ok(game.write_at_level(level, path));
        fs::permissions(path, mode);
        folder.write("save.json.tmp", "left by a crash");
        test::ok(game.write_at_level(3, path));
        test::ok(test::HeroGame().write_at_level(4, path));
        fs::remove(path);
        test::ok(test::HeroGame().write_at_level(5, path));

        const auto files = test::files_in(folder);
        CHECK(files.size() == 4);
        for (const auto& file : files)
            CHECK(fs::status(folder.path(file.first)).permissions() == mode);
    }
}
