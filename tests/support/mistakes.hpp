#pragma once

#include <uikit/core/callback.hpp>

#include <string>

namespace test {

/// Runs `action` and returns what it reported to the assert hook, a line each. Outside this
/// function, a report fails the test.
std::string mistakes_in(uikit::CallbackRef<void()> action);

}  // namespace test
