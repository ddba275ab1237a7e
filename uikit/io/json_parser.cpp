#include <uikit/core/message.hpp>
#include <uikit/io/detail/json_tree.hpp>
#include <uikit/io/encoding.hpp>
#include <uikit/io/problems.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

namespace uikit::detail {
namespace {

// Receives nlohmann's SAX events. They carry no position, but they come in the order of the text
// and only for tokens that are valid, so a cursor that hops from token to token keeps up with them.
class JsonTreeBuilder {
public:
    JsonTreeBuilder(std::string_view source, JsonTree& tree, Problems& problems,
                    const JsonLimits& limits, const Callback<bool(std::size_t)>& progress)
        : source_(source), tree_(tree), problems_(problems), limits_(limits), progress_(progress) {}

    bool null() { return add(JsonKind::null, bare_token()); }
    bool boolean(bool /*value*/) { return add(JsonKind::boolean, bare_token()); }
    bool number_integer(std::int64_t /*value*/) { return add(JsonKind::number, bare_token()); }
    bool number_unsigned(std::uint64_t /*value*/) { return add(JsonKind::number, bare_token()); }
    bool number_float(double /*value*/, const std::string& /*text*/) {
        return add(JsonKind::number, bare_token());
    }
    bool string(const std::string& text) { return add(JsonKind::string, string_token(text)); }
    static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
    bool key(const std::string& text) {
        key_ = string_token(text);
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
    bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
    bool end_object() {
        report_repeated_keys(open_.back());
        return end_array();
    }
    bool end_array() {
        bracket_token();
        tree_.nodes[open_.back()].next = node_count();
        open_.pop_back();
        return true;
    }

    bool parse_error(std::size_t end, const std::string& /*token*/,
                     const nlohmann::json::exception& error) {
        const std::size_t previous_end = cursor_;
        seek_token();
        const bool after_comma =
            source_.substr(previous_end, cursor_ - previous_end).find(',') != std::string::npos;
        if (after_comma && (next_is(']') || next_is('}'))) {
            return stop(
                concat("not valid JSON: remove the comma before this '", source_[cursor_], '\''));
        }
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string::npos ? dash + 3 : cause.find("] ") + 2);
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
        // Inside a string the fault is where the lexer stopped; elsewhere the token is at fault.
        const bool in_string = cause.starts_with("invalid string");
        if (in_string || end - 1 < cursor_) cursor_ = std::min(end - 1, source_.size());
        const std::string_view rest = source_.substr(cursor_, 24);
        const std::string_view shown = rest.substr(0, rest.find_first_of(" ,\r\n"));
        return stop(concat("not valid JSON: ", cause,
                           cause == "invalid literal" ? " " + in_quotes(shown) : ""));
    }

    void build() {
        // nlohmann takes a NUL for the end of the text or of a comment, and would leave the cursor
        // behind.
        if (const std::size_t nul = source_.find('\0'); nul != std::string::npos) {
            cursor_ = nul;
            stop("not valid JSON: it holds a NUL byte");
            return;
        }
        nlohmann::json::sax_parse(source_.data(), source_.data() + source_.size(), this,
                                  nlohmann::json::input_format_t::json, /*strict=*/true,
                                  /*ignore_comments=*/true);
    }

private:
    using Token = JsonTree::Token;

    [[nodiscard]] std::uint32_t node_count() const {
        return static_cast<std::uint32_t>(tree_.nodes.size());
    }
    [[nodiscard]] bool next_is(char c) const {
        return cursor_ < source_.size() && source_[cursor_] == c;
    }
    void skip_to(std::size_t found, std::size_t extra = 0) {
        cursor_ = found == std::string::npos ? source_.size() : found + extra;
    }

    void seek_token() {
        while (cursor_ < source_.size()) {
            const char c = source_[cursor_];
            if (c == ' ' || c == ',' || c == ':' || c == '\n' || c == '\r' || c == '\t') {
                ++cursor_;
            } else if (c == '/' && source_.substr(cursor_, 2) == "//") {
                skip_to(source_.find_first_of("\r\n", cursor_));
            } else if (c == '/' && source_.substr(cursor_, 2) == "/*") {
                skip_to(source_.find("*/", cursor_ + 2), 2);
            } else {
                return;
            }
        }
    }

    Token token_here(std::string_view text) {
        position_.advance(source_, cursor_);
        const auto start = static_cast<std::uint32_t>(tree_.texts.size());
        tree_.texts += text;
        return {start, static_cast<std::uint32_t>(text.size()), position_.line, position_.column};
    }

    Token bracket_token() {
        seek_token();
        const Token token = token_here({});
        ++cursor_;
        return token;
    }

    Token bare_token() {
        seek_token();
        std::size_t end = cursor_ + (next_is('f') ? 5 : 4);
        if (!next_is('f') && !next_is('t') && !next_is('n')) {
            end = std::min(source_.find_first_not_of("0123456789.-+eE", cursor_), source_.size());
        }
        const Token token = token_here(source_.substr(cursor_, end - cursor_));
        cursor_ = end;
        return token;
    }

    Token string_token(std::string_view text) {
        seek_token();
        const Token token = token_here(text);
        for (++cursor_; source_[cursor_] != '"'; ++cursor_) {
            if (source_[cursor_] == '\\') ++cursor_;
        }
        ++cursor_;
        return token;
    }

    bool add(JsonKind kind, Token value) {
        if (node_count() >= limits_.max_values) {
            return stop(
                concat("the file has more than the limit of ", limits_.max_values, " values"));
        }
        if (node_count() % 16384 == 16383 && progress_ && !progress_(cursor_)) {
            return stop("loading was cancelled");
        }
        JsonTree::Node node{
            .key = std::exchange(key_, {}), .value = value, .next = node_count() + 1, .kind = kind};
        if (!open_.empty()) {
            node.parent = open_.back();
            node.ordinal = tree_.nodes[node.parent].value.size++;
        }
        tree_.nodes.push_back(node);
        return true;
    }

    bool open(JsonKind kind) {
        if (open_.size() >= limits_.max_depth) {
            seek_token();
            return stop(concat("values are nested deeper than the limit of ", limits_.max_depth));
        }
        if (!add(kind, bracket_token())) return false;
        open_.push_back(node_count() - 1);
        return true;
    }

    void report_repeated_keys(std::uint32_t object) {
        keys_.clear();
        for (std::uint32_t i = object + 1; i < node_count(); i = tree_.nodes[i].next) {
            keys_.emplace_back(tree_.text(tree_.nodes[i].key), i);
        }
        std::sort(keys_.begin(), keys_.end());
        for (std::size_t i = 1; i < keys_.size(); ++i) {
            const auto [name, index] = keys_[i];
            if (name != keys_[i - 1].first) continue;
            problems_.add(problems_.full() ? Place{} : tree_.place(index, tree_.nodes[index].key),
                          concat("the key ", in_quotes(name), " is already used on line ",
                                 tree_.nodes[keys_[i - 1].second].key.line));
        }
    }

    bool stop(std::string cause) {
        TextPosition at;
        at.advance(source_, cursor_);
        problems_.add({.file = tree_.file, .line = at.line, .column = at.column}, std::move(cause));
        return false;
    }

    std::string_view source_;
    JsonTree& tree_;
    Problems& problems_;
    const JsonLimits& limits_;
    const Callback<bool(std::size_t)>& progress_;
    std::size_t cursor_ = 0;
    TextPosition position_;
    Token key_;
    std::vector<std::uint32_t> open_;
    std::vector<std::pair<std::string_view, std::uint32_t>> keys_;
};

}  // namespace

Result<JsonDocument> JsonDocument::parse(std::string_view utf8, std::string_view file,
                                         const JsonLimits& limits,
                                         const Callback<bool(std::size_t)>& progress) {
    const Place whole{.file = std::string(file)};
    const std::uint64_t most = std::min<std::uint64_t>(limits.max_bytes, 1U << 31U);
    if (utf8.size() > most) {
        return Error(whole, concat("the text is larger than the limit of ", most, " bytes"));
    }
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    while (utf8.starts_with(mark)) utf8.remove_prefix(mark.size());
    if (utf8.find_first_not_of(" \t\r\n") == std::string::npos) {
        return Error(whole, "the file is empty");
    }

    auto tree = std::make_shared<JsonTree>();
    tree->file = file;
    Problems problems;
    JsonTreeBuilder(utf8, *tree, problems, limits, progress).build();
    return problems.or_value(JsonDocument(std::move(tree)));
}

}  // namespace uikit::detail
