#pragma once

#include <utility>

namespace uikit::detail {

/// Runs a function when the scope ends. It keeps state consistent when a user's callback throws,
/// with no `try`, so the same code builds without exceptions.
template <class F>
class [[nodiscard]] ScopeExit {
public:
    explicit ScopeExit(F function) : function_(std::move(function)) {}
    ScopeExit(const ScopeExit&) = delete;
    ScopeExit& operator=(const ScopeExit&) = delete;
    ~ScopeExit() { function_(); }

private:
    F function_;
};

}  // namespace uikit::detail
