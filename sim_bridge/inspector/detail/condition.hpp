#pragma once

#include <sim_bridge/state/value.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace sim_bridge::detail {

/// A test of a field, as `Inspector::break_when` describes it.
class Condition {
public:
    static uikit::Result<Condition> parse(std::string_view text);
    static Condition on_change(std::string_view path);

    /// Refuses a path that the type of `root` cannot have, whatever rows it holds now, and a
    /// comparison that does not suit the type at its end.
    [[nodiscard]] uikit::Result<> check_path(const Value& root) const;
    /// Whether it compares at least one value under `root` successfully.
    [[nodiscard]] bool holds(const Value& root) const;
    /// A path at which it holds in `now` and did not in `before`.
    [[nodiscard]] std::optional<std::string> starts_to_hold(const Value& before,
                                                            const Value& now) const;

private:
    enum class Test { equal, unequal, at_most, at_least, below, above, changes };
    using Visit = uikit::CallbackRef<void(const std::string& path, const Value&)>;

    void each_match(const Value& value, std::string_view rest, std::string& path,
                    Visit visit) const;
    [[nodiscard]] uikit::Result<> check_test(const Schema& schema, const Type& field) const;
    [[nodiscard]] bool equals(const Value& value) const;
    [[nodiscard]] bool passes(const Value& value) const;

    std::string path_;
    Test test_ = Test::changes;
    std::string text_;
    std::optional<double> number_;
};

}  // namespace sim_bridge::detail
