#include <sim_bridge/state/diff.hpp>

#include <sim_bridge/state/detail/text_diff.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/schema.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace sim_bridge {
namespace {

/// The part of a long text around one byte, in whole characters.
std::string excerpt(std::string_view text, std::size_t middle) {
    constexpr std::size_t reach = 60;
    const auto boundary = [&](std::size_t at) {
        while (at < text.size() && (text[at] & 0xc0) == 0x80) ++at;
        return std::min(at, text.size());
    };
    const std::size_t start = boundary(middle - std::min(middle, reach));
    const std::size_t end = boundary(middle + reach);
    return concat(start > 0 ? "..." : "", text.substr(start, end - start),
                  end < text.size() ? "..." : "");
}

std::size_t first_mismatch(std::string_view a, std::string_view b) {
    return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

/// Lines in quotes. Long ones are cut down to where they part from `others`.
std::string quoted_lines(std::string_view lines, std::string_view others) {
    const std::string shown =
        lines.size() <= 200 ? std::string(lines) : excerpt(lines, first_mismatch(lines, others));
    return concat('"', uikit::detail::printable(shown), '"');
}

bool has_lines(const Value& value) {
    return value.kind() == Kind::text &&
           detail::characters(value).find('\n') != std::string_view::npos;
}

/// A map from text to text may well be files by their paths.
bool holds_files(const Value& value) {
    if (value.kind() != Kind::map) return false;
    return std::ranges::all_of(value.held().type().members, [&](const detail::Member& member) {
        return value.schema().of(member).kind == Kind::text;
    });
}

std::map<std::string_view, Part> files_of(const Value& value) {
    std::map<std::string_view, Part> files;
    value.each([&](const Part& file) { files.emplace(detail::characters(file.key), file); });
    return files;
}

std::string comes_first(const Part& part, const Namer& namer) {
    std::string step;
    namer.append_step(step, part);
    return step + " comes first";
}

/// The entity that an element of a list is, if a field holds its id. It may then be anywhere.
EntityRef listed_entity(const Part& part, const Namer& namer) {
    const EntityRow* row = part.key ? nullptr : namer.row_of(part);
    return row != nullptr && !row->fields->id.empty() ? row->entity : EntityRef();
}

class Differ {
public:
    Differ(const Namer& left, const Namer& right, bool same_layout, std::size_t limit)
        : left_namer_(left), right_namer_(right), same_layout_(same_layout), limit_(limit) {}

    void compare(const Value& left, const Value& right) {
        if (found.size() >= limit_) return;
        if (same_layout_ && left.bytes() == right.bytes()) return;
        const std::size_t before = found.size();
        if (has_lines(left) && has_lines(right)) compare_lines(left, right);
        if (holds_files(left) && holds_files(right)) compare_files(left, right);
        if (found.size() != before) return;

        if (left.kind() != right.kind() || left.kind() < Kind::list) {
            if (same_layout_ ||
                left.to_string(std::string::npos) != right.to_string(std::string::npos)) {
                add(left, right);
            }
        } else if (left.kind() == Kind::variant && first(left).name != first(right).name) {
            add(left, right);
        } else {
            compare_parts(left, right);
        }
        // Such as an optional id that is empty on one side and holds no id on the other.
        if (same_layout_ && found.size() == before) add(left, right);
    }

    std::vector<Difference> found;

private:
    static Part first(const Value& value) {
        Part part;
        detail::Parts(value).next(part);
        return part;
    }

    [[nodiscard]] bool line_up(const Part& a, const Part& b) const {
        if (a.name != b.name || a.key.bytes() != b.key.bytes()) return false;
        if (a.value.bytes() == b.value.bytes()) return true;
        const EntityRef ours = listed_entity(a, left_namer_);
        const EntityRef theirs = listed_entity(b, right_namer_);
        return !ours || !theirs || ours == theirs;
    }

    /// What a part is matched by on the other side.
    [[nodiscard]] std::string match_key(const Part& part, const Namer& namer) const {
        if (const EntityRef entity = listed_entity(part, namer)) return concat('#', entity.id);
        if (same_layout_ && part.key) return std::string(part.key.bytes());
        std::string step;
        part.append_to(step);
        return step;
    }

    /// A difference at the part that is being compared. Its path is only made when there is one.
    Difference here(std::string left, std::string right) {
        const Difference top;
        const Difference* above = &top;
        for (Step& step : steps_) {
            if (!std::exchange(step.is_spelled, true)) {
                step.place = *above;
                step.part->append_to(step.place.path);
                step.namer->append_step(step.place.named_path, *step.part);
                if (const EntityRow* row = step.namer->holder(step.part->value))
                    step.place.entity = row->entity;
            }
            above = &step.place;
        }
        Difference difference = *above;
        difference.left = std::move(left);
        difference.right = std::move(right);
        if (difference.named_path == difference.path) difference.named_path.clear();
        return difference;
    }

    void add(const Value& left, const Value& right) {
        Difference difference = here(left_namer_.text(left), right_namer_.text(right));
        if (difference.left == difference.right && left_namer_.is_named(left) &&
            left.to_string() != right.to_string()) {
            // Such as two entities that had one slot at different times.
            difference.left += " (" + left.to_string() + ')';
            difference.right += " (" + right.to_string() + ')';
        }
        if (difference.left == difference.right) {
            const std::string a = left.to_string(std::string::npos);
            const std::string b = right.to_string(std::string::npos);
            difference.left = excerpt(a, first_mismatch(a, b));
            difference.right = excerpt(b, first_mismatch(a, b));
        }
        found.push_back(std::move(difference));
    }

    void compare_at(const Part& part, const Value& left, const Value& right) {
        if (same_layout_ && left.bytes() == right.bytes()) return;
        steps_.push_back({&part, left ? &left_namer_ : &right_namer_});
        compare(left, right);
        steps_.pop_back();
    }

    void compare_lines(const Value& left, const Value& right) {
        for (const detail::LineChange& change : detail::changed_lines(
                 detail::characters(left), detail::characters(right), limit_ - found.size())) {
            Difference& added = found.emplace_back(here(quoted_lines(change.left, change.right),
                                                        quoted_lines(change.right, change.left)));
            const std::string& text = added.named_path.empty() ? added.path : added.named_path;
            added.named_path = concat(text, text.empty() ? "" : ", ", "line ", change.line);
        }
    }

    /// Compares a file that was moved or renamed with what it became. A renamed folder is one
    /// difference, after the edits.
    void compare_files(const Value& left, const Value& right) {
        std::map<std::string_view, Part> lefts = files_of(left);
        std::map<std::string_view, Part> rights = files_of(right);
        std::vector<std::string_view> gone;
        std::vector<std::string_view> added;
        for (const auto& [path, file] : lefts) {
            if (!rights.contains(path)) gone.push_back(path);
        }
        for (const auto& [path, file] : rights) {
            if (!lefts.contains(path)) added.push_back(path);
        }
        std::map<std::string_view, std::string_view> became;
        for (const auto& [from, to] : detail::renamed_files(gone, added)) {
            became.emplace(gone[from], added[to]);
        }
        if (became.empty()) return;

        std::set<std::pair<std::string_view, std::string_view>> renames;
        for (const auto& [path, file] : lefts) {
            const auto renamed = became.find(path);
            if (renamed != became.end())
                renames.insert(detail::renamed_part(path, renamed->second));
            const auto match = rights.extract(renamed != became.end() ? renamed->second : path);
            compare_at(file, file.value, match ? match.mapped().value : Value());
        }
        for (const auto& [path, file] : rights) compare_at(file, {}, file.value);
        for (const auto& [from, to] : renames) {
            if (found.size() >= limit_) break;
            found.push_back(here("in " + in_quotes(from), "in " + in_quotes(to)));
        }
    }

    /// Walks both sides in step for as long as they line up, which is nearly always to the end.
    void compare_parts(const Value& left, const Value& right) {
        detail::Parts lefts(left);
        detail::Parts rights(right);
        Part a;
        Part b;
        bool has_a = lefts.next(a);
        bool has_b = rights.next(b);
        while (has_a && has_b && line_up(a, b)) {
            compare_at(a, a.value, b.value);
            has_a = lefts.next(a);
            has_b = rights.next(b);
        }
        if ((!has_a && !has_b) || found.size() >= limit_) return;

        if (left.kind() == Kind::list && has_a != has_b) {
            for (; has_a && found.size() < limit_; has_a = lefts.next(a))
                compare_at(a, a.value, {});
            for (; has_b && found.size() < limit_; has_b = rights.next(b))
                compare_at(b, {}, b.value);
            return;
        }

        const std::size_t before = found.size();
        const Part left_first = a;
        const Part right_first = b;
        std::multimap<std::string, Value> unmatched;
        for (; has_b; has_b = rights.next(b))
            unmatched.emplace(match_key(b, right_namer_), b.value);
        for (; has_a && found.size() < limit_; has_a = lefts.next(a)) {
            const std::string step = match_key(a, left_namer_);
            const auto match = unmatched.lower_bound(step);
            const bool matched = match != unmatched.end() && match->first == step;
            compare_at(a, a.value, matched ? match->second : Value());
            if (matched) unmatched.erase(match);
        }
        if (found.size() >= limit_) return;
        right.each([&](const Part& part) {
            const auto extra = unmatched.find(match_key(part, right_namer_));
            if (extra != unmatched.end()) compare_at(part, Value(), extra->second);
        });
        if (found.size() == before && left.kind() != Kind::record &&
            match_key(left_first, left_namer_) != match_key(right_first, right_namer_)) {
            found.push_back(
                here(comes_first(left_first, left_namer_), comes_first(right_first, right_namer_)));
        }
    }

    struct Step {
        const Part* part;
        const Namer* namer;  // of the side that the part is from
        bool is_spelled = false;
        Difference place{};  // the paths to the part and its entity, once they are spelled
    };

    const Namer& left_namer_;
    const Namer& right_namer_;
    bool same_layout_;
    std::size_t limit_;
    std::vector<Step> steps_;
};

bool have_same_layout(const Value& left, const Value& right) {
    if (!left || !right) return false;
    const auto is_root = [](const Value& value) {
        const detail::Schema& schema = value.schema();
        return &value.type() == &schema.types[schema.root];
    };
    return &left.type() == &right.type() ||
           (is_root(left) && is_root(right) &&
            detail::check_same_layout(left.schema(), right.schema()));
}

}  // namespace

std::string Difference::message() const {
    const std::string& place = named_path.empty() ? path : named_path;
    return (place.empty() ? "" : place + ": ") + left + " vs " + right;
}

std::vector<Difference> diff(const Value& left, const Value& right, std::size_t limit) {
    const Namer nameless;
    return diff(left, right, nameless, nameless, limit);
}

std::vector<Difference> diff(const Value& left, const Value& right, const Namer& left_namer,
                             const Namer& right_namer, std::size_t limit) {
    Differ differ(left_namer, right_namer, have_same_layout(left, right), limit);
    differ.compare(left, right);
    return std::move(differ.found);
}

}  // namespace sim_bridge
