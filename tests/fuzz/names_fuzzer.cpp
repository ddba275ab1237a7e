#include <tests/fuzz/fuzzer.hpp>
#include <tests/sim_bridge/state/camp.hpp>
#include <tests/sim_bridge/state/read_by_name.hpp>
#include <uikit/core/assert.hpp>
#include <uikit/core/message.hpp>

void fuzz(std::string_view input) {
    const auto names = sim_bridge::Names::parse(input);
    if (!names) return;
    static const auto state = sim_bridge::Snapshot::of(camp::sample());
    (void)names->validate(state.root());
    const sim_bridge::Namer namer(*names, state.root());
    (void)test::read_by_name(namer, state.root());
    UIKIT_ASSERT(uikit::detail::is_valid_utf8(namer.text(state.root(), std::string::npos)) &&
                     uikit::detail::is_valid_utf8(namer.to_json(state.root())),
                 "whatever the names are, their text can be shown");
}
