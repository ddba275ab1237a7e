#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/state/errors.hpp>
#include <uikit/io/encoding.hpp>

#include <array>
#include <utility>

// The members of `Battle` that load rules.
namespace sim_bridge::battle {
namespace {

struct SourcesOfVersion1 {
    std::uint32_t version = 1;
    std::string scenario{};
    std::map<std::string, std::string> files{};

    SIM_BRIDGE_FIELDS(SourcesOfVersion1, version, scenario, files)
};

struct SetupOfVersion1 {
    SourcesOfVersion1 rules{};
    std::uint64_t seed = 0;
    std::vector<Equipment> equipment{};

    SIM_BRIDGE_FIELDS(SetupOfVersion1, rules, seed, equipment)
};

/// Release 1.0 also took GBK and unmarked UTF-16 for text, and its replays hold those bytes.
void convert_to_utf8(Sources& sources) {
    for (auto& [path, bytes] : sources.files) {
        std::array<std::size_t, 2> nuls{};
        for (std::size_t i = 0; i < bytes.size(); ++i) nuls[i % 2] += bytes[i] == '\0' ? 1U : 0U;
        // GB18030 extends GBK, but lacks the one-byte euro sign that Windows writes.
        for (const char* encoding :
             {"utf-8", "gb18030", "gbk", nuls[0] > nuls[1] ? "utf-16be" : "utf-16le"}) {
            if (auto text = uikit::detail::decode_text(bytes, path, encoding)) {
                bytes = *std::move(text);
                break;
            }
        }
    }
}

}  // namespace

uikit::Result<Setup> Battle::change_setup(Setup setup, std::span<const SetupChange> changes) {
    if (!setup.rules)
        return make_error(ErrorCode::wrong_state,
                          "there are no rules to change: see load_scenario");
    Sources sources = setup.rules->sources;
    sources.changes.insert(sources.changes.end(), changes.begin(), changes.end());
    uikit::Result<SharedRules> rules = parse_scenario(sources, setup.rules->add_leaves);
    if (!rules) return rules.error();
    setup.rules = *std::move(rules);
    return setup;
}

uikit::Result<Setup> Battle::migrate_setup(std::uint32_t /*from_version*/, const Snapshot& setup) {
    SetupOfVersion1 old;
    if (const uikit::Result<> read = setup.restore(old); !read) return read.error();
    Sources sources{.version = old.rules.version,
                    .scenario = std::move(old.rules.scenario),
                    .files = std::move(old.rules.files),
                    .plays_as_1_0 = true};
    uikit::Result<SharedRules> rules = parse_scenario(sources);
    if (!rules && rules.error().code() == ErrorCode::unsupported) {
        convert_to_utf8(sources);
        rules = parse_scenario(sources);
    }
    if (!rules) return rules.error();
    return Setup{*std::move(rules), old.seed, std::move(old.equipment)};
}

}  // namespace sim_bridge::battle
