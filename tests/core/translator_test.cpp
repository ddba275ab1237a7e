#include <uikit/text/translator.hpp>

#include <tests/support/allocations.hpp>

#include <doctest/doctest.h>

#include <functional>
#include <string>

using uikit::Translator;

namespace {

Translator answering(const char* answer) {
    return [answer](const char*) { return answer; };
}

}  // namespace

TEST_CASE("a translation puts its values in its own order, as often as it likes") {
    CHECK(Translator()("{0} of {1}", 3, "ten").view() == "3 of ten");
    CHECK(answering("{1}: {0}{0}")("{0} of {1}", -3, std::string("ten")).view() == "ten: -3-3");
    CHECK(answering("some")("{0} of {1}", 3, 10).view() == "some");
}

TEST_CASE("a translation and its values stay text") {
    for (const char* text : {"%s%n 100%", "{", "}{", "{}", "{1}", "{00}", "{a}", "{0", "a##b"}) {
        CHECK(answering(text)("{0}", 7).view() == text);
    }
    CHECK(answering("{{0}}")("{0}", 7).view() == "{7}");
    CHECK(Translator()("{0} {1}", "{1}", "%d").view() == "{1} %d");
}

TEST_CASE("a missing translation gives the source text") {
    const char* (*no_function)(const char*) = nullptr;
    for (const Translator& tr :
         {Translator(), answering(nullptr), answering(""), Translator(no_function),
          Translator(std::function<const char*(const char*)>())}) {
        CHECK(tr("{0} left", 2).view() == "2 left");
        CHECK(std::string(tr.translate("Sword", "sword")) == "Sword");
    }
    CHECK(answering("a catalog's header")("").view().empty());
    CHECK(answering("x")(nullptr).view().empty());
}

TEST_CASE("a lookup can tell content from a panel's text by its id") {
    const Translator tr(
        [](const char*, std::string_view id) { return id.empty() ? "touche" : "clef"; }, "fr");
    CHECK(tr("Key").view() == "touche");
    CHECK(std::string(tr.translate("Key", "door_key")) == "clef");
    CHECK(tr.language() == "fr");
    CHECK(Translator().language().empty());
}

TEST_CASE("a lookup that returns a temporary string does not compile") {
    const auto by_value = [](const char* source) { return std::string(source); };
    const auto by_pointer = [](const std::string&) { return "kept"; };
    CHECK_FALSE(std::is_constructible_v<Translator, decltype(by_value)>);
    CHECK(std::is_constructible_v<Translator, decltype(by_pointer)>);
}

TEST_CASE("a translation of any length is whole, and a short one allocates nothing") {
    const Translator tr = answering("{0}|{1}");
    for (const std::size_t size : {507U, 508U, 100'000U}) {
        const std::string value(size, 'x');
        const test::Allocations allocations;
        const uikit::Translation filled = Translator(tr)("?", value, 123);
        CHECK((allocations.count() == 0) == (size == 507));
        CHECK(filled.c_str() == value + "|123");
    }
}
