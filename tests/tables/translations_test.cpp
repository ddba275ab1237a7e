#include <uikit/tables/translations.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>

TEST_CASE("a table of texts gives a translator for each of its languages") {
    const test::TempFolder folder;
    const std::string path = folder.write("texts.csv",
                                          "text,id,used_in,fr,de\n"
                                          "Key,,inspector,Touche,\n"
                                          "Key,door_key,items,Clef,Schlüssel\n"
                                          "\"{0} of {1}, shown\",,,\"{1}, dont {0}\",\n"
                                          "No.,,,007,TRUE\n"
                                          "Key,,again,Touche,\n");
    const uikit::Translator fr = test::ok(uikit::load_translator(path, "fr"));
    const uikit::Translator de = test::ok(uikit::load_translator(path, "de"));
    const test::Allocations allocations;
    CHECK(fr.language() == "fr");
    CHECK(fr("Key").view() == "Touche");
    CHECK(std::string_view(fr.translate("Key", "door_key")) == "Clef");
    CHECK(std::string_view(fr.translate("Key", "piano_key")) == "Touche");
    CHECK(fr("{0} of {1}, shown", 2, 9).view() == "9, dont 2");
    CHECK(fr("No.").view() == "007");
    CHECK(de("No.").view() == "TRUE");
    CHECK(de("Key").view() == "Key");
    CHECK(de("Unlisted").view() == "Unlisted");
    CHECK(allocations.count() == 0);
}

TEST_CASE("a language that the table lacks, and rows that disagree, are refused with the place") {
    const test::TempFolder folder;
    const std::string path = folder.write("texts.csv", "text,fr\nKey,Touche\nKey,Clef\n");
    CHECK(test::refusal(uikit::load_translator(path, "de")) == test::Containing{"\"de\""});
    const auto twice = uikit::load_translator(path, "fr");
    CHECK(test::refusal(twice) ==
          test::Containing{"B3, column \"fr\": an earlier row translates \"Key\""});
    CHECK(twice.error().code() == uikit::ErrorCode::bad_data);
}
