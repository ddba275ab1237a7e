#include <tests/bench/bench.hpp>
#include <uikit/core/random.hpp>
#include <uikit/inventory/bag_view.hpp>
#include <uikit/search/folding.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace {

constexpr std::uint32_t view_items = 1'000'000;

/// A million stacks by rarity, price and count. We read each key from its entry, and make the
/// view's rows. The baseline has each stack's keys and slot in one integer already.
class BagSort : public bench::Contest {
public:
    BagSort() {
        uikit::Random random(1);
        for (int item = 0; item < 1000; ++item) {
            UIKIT_ASSERT(catalog_.add({.key = std::to_string(item),
                                       .stack_limit = 999,
                                       .price = random.between(1, 50'000)}),
                         "the keys differ");
            rarities_.push_back(static_cast<int>(random.below(8)));
        }
        uikit::Trade trade = inventory_.trade();
        for (std::uint32_t made = 0; made < view_items; ++made)
            trade.add_stack(bag_, catalog_.items()[random.below(1000)], random.between(1, 999));
        UIKIT_ASSERT(trade.commit(), "the bag has no limits");

        for (const uikit::Entry& entry : inventory_[bag_]) {
            const auto [rarity, price, count] = keys_of(entry);
            packed_.push_back(static_cast<std::uint64_t>(rarity) << 60U |
                              static_cast<std::uint64_t>(price << 40 | count << 20 | entry.slot));
        }
    }

    std::uint64_t ours() override {
        view_.sort_by_key([this](const uikit::Entry& entry) { return keys_of(entry); });
        return digest([this](std::uint32_t row) { return view_[row].slot; });
    }

    std::uint64_t baseline() override {
        sorted_ = packed_;
        std::sort(sorted_.begin(), sorted_.end());
        return digest([this](std::uint32_t row) { return sorted_[row] % (1U << 20U); });
    }

private:
    [[nodiscard]] std::tuple<int, uikit::Count, uikit::Count> keys_of(
        const uikit::Entry& entry) const {
        return {rarities_[entry.item.index], catalog_[entry.item].price, entry.count};
    }

    static std::uint64_t digest(auto slot_in) {
        std::uint64_t sum = 0;
        for (std::uint32_t row = 0; row < view_items; row += 997)
            sum = sum * 31 + static_cast<std::uint64_t>(slot_in(row));
        return sum;
    }

    uikit::Catalog catalog_;
    std::vector<int> rarities_;  // by item
    uikit::Inventory inventory_{catalog_};
    uikit::BagId bag_ = inventory_.add_bag("bag");
    uikit::BagView view_{inventory_, bag_};
    std::vector<std::uint64_t> packed_;
    std::vector<std::uint64_t> sorted_;
};

/// What a search box holds after each key, Backspace among them, in five scripts.
constexpr std::array<std::string_view, 24> typed_queries{
    "s",  "sw",   "swo", "sw",   "é",  "ép",   "épé",    "épée", "М", "Ме", "Меч", "Ме",
    "铁", "铁矿", "铁",  "铁剑", "ぽ", "ぽー", "ぽーし", "ぽー", "4", "42", "421", "42"};

/// A key is typed over a million sorted names. We fold the query, and make the view's rows. The
/// baseline only counts the names that match, in one block of them.
class SearchKey : public bench::Contest {
public:
    SearchKey() {
        constexpr std::array<std::array<const char*, 8>, 5> words{
            {{"Iron ", "Silver ", "Cursed ", "Old ", "Sword", "Shield", "Potion", "Ring"},
             {"Grande ", "Légère ", "Sacrée ", "Vieille ", "Épée", "Flèche", "Hache", "Clé"},
             {"Старый ", "Зелёный ", "Острый ", "Тёмный ", "Меч", "Щит", "Лук", "Посох"},
             {"精铁", "黄金", "古老的", "寒铁", "矿", "剑", "盾", "药水"},
             {"炎の", "ハイ", "伝説の", "こおりの", "ポーション", "ガード", "つるぎ", "弓"}}};
        uikit::Random random(1);
        for (std::uint32_t item = 0; item < view_items; ++item) {
            const auto& script = words[random.below(words.size())];
            std::string& name = names_.emplace_back(script[random.below(4)]);
            name += script[4 + random.below(4)];
            name += ' ' + std::to_string(random.below(1000));
            uikit::append_folded(folded_, name);
            folded_ += '\n';
        }
        for (const std::string_view typed : typed_queries)
            uikit::append_folded(queries_.emplace_back(), typed);
        view_.reset(names_.size());
        view_.sort_by_key([this](std::size_t item) { return std::string_view(names_[item]); });
        view_.search(typed_queries.back());  // which folds the names
    }

    std::uint64_t ours() override {
        std::uint64_t digest = 0;
        for (const std::string_view typed : typed_queries) {
            view_.search(typed);
            digest = digest * 31 + static_cast<std::uint64_t>(view_.count());
        }
        return digest;
    }

    std::uint64_t baseline() override {
        std::uint64_t digest = 0;
        for (const std::string& query : queries_) digest = digest * 31 + count_matches(query);
        return digest;
    }

private:
    [[nodiscard]] std::uint64_t count_matches(std::string_view query) const {
        std::uint64_t matches = 0;
        std::string_view rest = folded_;
        while (const void* found = memmem(rest.data(), rest.size(), query.data(), query.size())) {
            const auto at = static_cast<std::size_t>(static_cast<const char*>(found) - rest.data());
            rest.remove_prefix(rest.find('\n', at));
            ++matches;
        }
        return matches;
    }

    std::vector<std::string> names_;
    std::string folded_;
    std::vector<std::string> queries_;
    uikit::SortedView view_{
        {.text = [this](std::size_t item) { return std::string_view(names_[item]); }}};
};

const bench::Enter bag_sort_row({.name = "bag_sort",
                                 .baseline = "std::sort on packed keys",
                                 .target = 1,
                                 .set_up = [] { return std::make_unique<BagSort>(); }});

const bench::Enter search_key_row({.name = "search_key",
                                   .baseline = "memmem on folded names",
                                   .target = 0.5,
                                   .operations = static_cast<int>(typed_queries.size()),
                                   .set_up = [] { return std::make_unique<SearchKey>(); }});

}  // namespace
