#include <uikit/tables/detail/dates.hpp>

#include <uikit/tables/detail/grid.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>
#include <chrono>

namespace uikit::tables::detail {
namespace {

class DateScanner {
public:
    explicit DateScanner(std::string_view text) : rest_(trim(text)) {}

    std::optional<std::int64_t> read(DateOrder order) {
        Date date;
        if (!read_day(date, order) || !read_time(date) || !rest_.empty()) return std::nullopt;
        return to_seconds(date);
    }

private:
    struct Part {
        int value = 0;
        std::size_t digits = 0;
        bool month_name = false;

        [[nodiscard]] bool small() const { return digits == 1 || digits == 2; }
    };

    bool take(std::string_view mark) {
        if (!uikit::detail::equal_ignoring_case(rest_.substr(0, mark.size()), mark)) return false;
        rest_.remove_prefix(mark.size());
        return true;
    }

    Part take_number() {
        Part part;
        for (; part.digits < 5 && !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9';
             ++part.digits) {
            part.value = part.value * 10 + (rest_[0] - '0');
            rest_.remove_prefix(1);
        }
        return part;
    }

    Part take_part() {
        constexpr std::array<std::string_view, 12> months{
            "january", "february", "march",     "april",   "may",      "june",
            "july",    "august",   "september", "october", "november", "december"};
        if (const Part number = take_number(); number.digits > 0) return number;
        for (std::size_t i = 0; i < months.size(); ++i) {
            if (take(months[i]) || take(months[i].substr(0, 3))) {
                return {.value = static_cast<int>(i) + 1, .month_name = true};
            }
        }
        return {};
    }

    bool take_gap() {
        const std::size_t before = rest_.size();
        for (const std::string_view mark : {"-", "/", ".", ",", "年", "月"}) {
            if (take(mark)) break;
        }
        rest_ = trim(rest_);
        return rest_.size() < before;
    }

    bool read_day(Date& date, DateOrder order) {
        const Part first = take_part();
        // No country puts the month first between dots.
        const bool dotted = rest_.starts_with('.');
        if (!take_gap()) return false;
        const Part second = take_part();
        if (!take_gap()) return false;
        const Part third = take_part();
        take("日");

        const auto set = [&](const Part& year, const Part& month, const Part& day) {
            date = {year.value, month.value, day.value};
            return year.digits == 4 && (month.small() || month.month_name) && day.small();
        };
        if (first.digits == 4) return set(first, second, third);
        const bool month_first =
            first.month_name || (order == DateOrder::month_first && !second.month_name && !dotted);
        return month_first ? set(third, first, second) : set(third, second, first);
    }

    bool read_time(Date& date) {
        if (rest_.empty()) return true;
        if (!take("t") && !take(" ")) return false;
        rest_ = trim(rest_);
        const Part hour = take_number();
        const Part minute = take(":") ? take_number() : Part{};
        const Part second = take(":") ? take_number() : Part{.digits = 2};
        if (take(".")) {
            while (take("0")) continue;
        }
        date.hour = hour.value;
        date.minute = minute.value;
        date.second = second.value;
        rest_ = trim(rest_);
        if (const bool afternoon = take("pm"); afternoon || take("am")) {
            if (hour.value < 1 || hour.value > 12) return false;
            date.hour = hour.value % 12 + (afternoon ? 12 : 0);
        }
        take("z");
        return hour.small() && minute.small() && second.small();
    }

    std::string_view rest_;
};

}  // namespace

std::optional<std::int64_t> to_seconds(const Date& date) {
    namespace chrono = std::chrono;
    if (date.year < 1 || date.year > 9999 || date.hour > 23 || date.minute > 59 ||
        date.second > 59) {
        return std::nullopt;
    }
    const chrono::year_month_day day = chrono::year(date.year) / date.month / date.day;
    if (!day.ok()) return std::nullopt;
    const int time = (date.hour * 60 + date.minute) * 60 + date.second;
    return chrono::sys_days(day).time_since_epoch().count() * seconds_a_day + time;
}

Date to_date(std::int64_t seconds) {
    namespace chrono = std::chrono;
    const chrono::sys_seconds moment{chrono::seconds(seconds)};
    const auto midnight = chrono::floor<chrono::days>(moment);
    const chrono::year_month_day day(midnight);
    const auto time = static_cast<int>((moment - midnight).count());
    return {.year = static_cast<int>(day.year()),
            .month = static_cast<int>(static_cast<unsigned>(day.month())),
            .day = static_cast<int>(static_cast<unsigned>(day.day())),
            .hour = time / 3600,
            .minute = time / 60 % 60,
            .second = time % 60};
}

std::optional<std::int64_t> read_date(std::string_view text, DateOrder order) {
    return DateScanner(text).read(order);
}

}  // namespace uikit::tables::detail
