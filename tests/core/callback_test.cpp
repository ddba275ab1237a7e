#include <uikit/core/callback.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

using uikit::Callback;
using uikit::CallbackRef;

namespace {
int doubled(int number) {
    return 2 * number;
}
}  // namespace

TEST_CASE("a callback stores four pointers inline, and more in one allocation") {
    const test::Allocations allocations;
    Callback<std::size_t()> callback = [four = std::array<void*, 4>{}] { return four.size(); };
    CHECK(allocations.count() == 0);
    CHECK(callback() == 4);

    const test::Allocations later;
    callback = [five = std::array<void*, 5>{}] { return five.size(); };
    CHECK(later.count() == 1);
    CHECK(callback() == 5);
}

TEST_CASE("a callback's captures live exactly as long as it, through moves") {
    const auto owned = std::make_shared<int>(3);
    Callback<int()> small = [owned] { return *owned; };
    Callback<int()> large = [owned, more = std::array<int, 20>{1}] { return *owned + more[0]; };
    std::swap(small, large);
    CHECK(small() == 4);
    CHECK(large() == 3);
    CHECK(owned.use_count() == 3);
    small = {};
    large = {};
    CHECK(owned.use_count() == 1);
}

TEST_CASE("a callback made from a null pointer or an empty std::function is empty") {
    int (*function)(int) = nullptr;
    CHECK_FALSE(Callback<int(int)>(function));
    CHECK_FALSE(Callback<int(int)>(std::function<int(int)>()));
    CHECK(Callback<int(int)>(doubled)(4) == 8);
}

TEST_CASE("a borrowed callback calls the original, not a copy") {
    auto counter = [calls = 0]() mutable { return ++calls; };
    const CallbackRef<int()> borrowed = counter;
    borrowed();
    CHECK(counter() == 2);
    CHECK(CallbackRef<int(int)>(doubled)(5) == 10);
}

TEST_CASE("calling an empty callback is reported, and gives an empty value") {
    CHECK(test::mistakes_in([] { Callback<void()>()(); }) == test::Containing{"empty Callback"});
    CHECK(test::mistakes_in([] { CHECK(Callback<int()>()() == 0); }) ==
          test::Containing{"empty Callback"});
}

TEST_CASE_TEMPLATE("a callback whose view would outlive its text does not compile", Wrapper,
                   Callback<std::string_view()>, CallbackRef<std::string_view()>) {
    CHECK_FALSE(std::is_constructible_v<Wrapper, std::string (*)()>);
    CHECK(std::is_constructible_v<Wrapper, const std::string& (*)()>);
    CHECK(std::is_constructible_v<Wrapper, std::string_view (*)()>);
    CHECK(std::is_constructible_v<Wrapper, const char* (*)()>);
}

TEST_CASE("a callback whose span or reference would outlive its value does not compile") {
    CHECK_FALSE(std::is_constructible_v<Callback<std::span<const int>()>, std::vector<int> (*)()>);
    CHECK_FALSE(std::is_constructible_v<Callback<const int&()>, int (*)()>);
    CHECK(std::is_constructible_v<Callback<const int&()>, int& (*)()>);
    CHECK(std::is_constructible_v<Callback<void()>, std::string (*)()>);
}
