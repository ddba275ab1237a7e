#pragma once

#include <sim_bridge/inspector/detail/field_ref.hpp>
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
    static Condition on_change(FieldRef field);

    /// The same test of each row of a table, for a condition on one row's fields.
    [[nodiscard]] Condition under(std::string_view rows) const;

    /// Looks up the condition's names in the state that `namer` looks at. Refuses a path that the
    /// state's type cannot have, whatever rows it holds now, and a comparison that does not suit
    /// its end.
    [[nodiscard]] uikit::Result<> resolve(const Namer& namer);
    /// Whether it compares at least one value under `root` successfully.
    [[nodiscard]] bool holds(const Namer& namer, const Value& root) const;

    /// A field at which it holds in the state that `now` looks at, and did not in that of `before`.
    [[nodiscard]] std::optional<FieldRef> starts_to_hold(const Namer& before,
                                                         const Namer& now) const;

private:
    enum class Test { equal, unequal, at_most, at_least, below, above, changes };
    using Visit = uikit::CallbackRef<void(const std::string& path, const Value&)>;

    void each_match(const Namer& namer, const Value& value, std::string_view rest,
                    std::string& path, Visit visit) const;
    void each_match_in_state(const Namer& namer, Visit visit) const;
    [[nodiscard]] uikit::Result<> check_test(const Schema& schema, const Type& field) const;
    [[nodiscard]] bool equals(const Namer& namer, const Value& value) const;
    [[nodiscard]] bool passes(const Namer& namer, const Value& value) const;

    FieldRef field_;
    Test test_ = Test::changes;
    std::string text_;
    std::optional<double> number_;
};

}  // namespace sim_bridge::detail
