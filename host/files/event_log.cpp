// Reads event logs.
#include <fmt/format.h>
#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "fermigraph/errors.hpp"
#include "fermigraph/urn_log.hpp"
#include "host/files/iso_time.hpp"
#include "host/files/label_notes.hpp"
#include "host/files/log_edges.hpp"
#include "host/files/log_weights.hpp"
#include "host/files/sample_picker.hpp"
#include "host/files/table.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

using namespace std::string_view_literals;

constexpr std::array time_names{"time"sv, "timestamp"sv, "datetime"sv, "date"sv,
                                "step"sv, "year"sv,      "month"sv,    "week"sv,
                                "day"sv,  "period"sv,    "t"sv};

struct Columns {
  std::size_t time = 0;
  LabelColumns edge;
  std::size_t weight = 0;
};

Columns columns_at(const std::vector<std::size_t>& at) {
  return {at[0], {at[1], at.size() == 4 ? std::optional(at[2]) : std::nullopt}, at.back()};
}

/// Names decide. One column that no name claims fills the one role that is left; failing that, the
/// usual order holds if no name is against it.
Columns find_columns(const InputText& input, const Table& table, std::vector<std::string>& notes) {
  std::vector<std::optional<std::size_t>> named{
      table.find_column(time_names), table.find_column(source_column_names()),
      table.find_column(target_column_names()), table.find_column(log_weight_names())};
  if (const auto edge = table.find_column(edge_column_names()); edge && !(named[1] && named[2])) {
    named = {named[0], edge, named[3]};
  }
  std::vector<std::size_t> spare;
  for (std::size_t column = 0; column < table.width(); ++column) {
    if (!std::ranges::contains(named, std::optional(column)) &&
        column != table.find_column(sample_column_names)) {
      spare.push_back(column);
    }
  }
  std::vector<std::size_t> at;
  std::size_t guessed = 0;
  for (const auto& column : named) {
    at.push_back(column.value_or(guessed < spare.size() ? spare[guessed] : 0));
    guessed += column ? 0 : 1;
  }
  const auto is_time = [&](std::string_view name) {
    return table.find_column({&name, 1}).has_value();
  };
  if (std::ranges::count_if(time_names, is_time) > 1) {
    input.fail(
        "several columns could be the time; choose with --columns TIME,SOURCE,TARGET,WEIGHT");
  }
  if (guessed != 0 && (guessed != spare.size() || (guessed > 1 && !std::ranges::is_sorted(at)))) {
    input.fail(
        "it needs the columns time, source, target and weight; name them so in a header, or "
        "choose them with --columns TIME,SOURCE,TARGET,WEIGHT");
  }
  if (guessed > 1) {
    notes.emplace_back(
        "the columns were taken to be in the order time, source, target, weight; --columns gives "
        "another");
  }
  return columns_at(at);
}

class LogReader {
 public:
  LogReader(const InputText& input, const EventLogOptions& options)
      : input_(input), options_(options), table_(input, table_options(options)) {}

  EventLog read() {
    if (table_.head().empty()) input_.fail("there is no event in it");
    log_.directed = options_.directed;
    log_.notes = table_.notes();
    const Columns columns = options_.columns.empty() ? find_columns(input_, table_, log_.notes)
                                                     : columns_at(table_.columns(options_.columns));
    read_rows(columns);
    if (events_.empty()) {
      input_.fail(options_.pick ? fmt::format("there is no event of sample {}", *options_.pick)
                                : "there is no event with a positive weight in it");
    }
    order_events();
    number_edges();
    if (columns.edge.target) note_similar_nodes();
    return std::move(log_);
  }

 private:
  struct Event {
    long double time;  ///< Wide enough for nanoseconds since 1970.
    double weight;
    std::uint32_t edge;
    std::uint32_t row;
  };

  static TableOptions table_options(const EventLogOptions& options) {
    if (!options.columns.empty() && options.columns.size() != 3 && options.columns.size() != 4) {
      throw InputError("--columns needs TIME,SOURCE,TARGET,WEIGHT or TIME,EDGE,WEIGHT");
    }
    TableOptions table;
    table.header_names = {time_names, edge_or_source_names()};
    table.chosen_columns = options.columns;
    table.header = options.header;
    table.comments = options.comments;
    table.comment_advice = "say which with --comments or --no-comments";
    return table;
  }

  void read_rows(const Columns& columns) {
    SamplePicker picker(input_, table_, options_.pick);
    for (Row row; table_.next(row);) {
      if (!picker.takes(row)) continue;
      const long double time = read_time(row, columns.time);
      const LabelView label = columns.edge.read(table_, row, options_.directed);
      const double weight = read_weight(table_, row, columns.weight);
      if (weight == 0) {
        ++log_.zero_weights;
        continue;
      }
      if (events_.size() == INT32_MAX) table_.fail(row, "a log must have fewer than 2^31 events");
      const std::uint32_t edge = numbers_.try_emplace(label, numbers_.size()).first->second;
      events_.push_back({time, weight, edge, static_cast<std::uint32_t>(events_.size())});
    }
  }

  long double read_time(const Row& row, std::size_t column) {
    const std::string_view text = table_.field(row, column);
    const std::optional<long double> date = parse_iso_time(text);
    if (!date && text.find_first_not_of("0123456789+-.,eE") != std::string_view::npos)
      fail_time(row, text);
    if (dates_.value_or(date.has_value()) != date.has_value()) {
      table_.fail(row,
                  fmt::format("the time is {}, but earlier ones are {}; use one form throughout",
                              excerpt(text), date ? "numbers" : "valid ISO dates"));
    }
    dates_ = date.has_value();
    if (date) return *date;
    std::int64_t whole = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (error == std::errc() && stop == text.data() + text.size()) return whole;
    if (!parse_number(text) && !text.contains(',')) fail_time(row, text);
    return table_.number(row, column);
  }

  [[noreturn]] void fail_time(const Row& row, std::string_view text) const {
    table_.fail(row,
                fmt::format("the time is {}; use a number, or an ISO date such as 2013-02-28 or "
                            "2013-02-28T14:30:00",
                            excerpt(text)));
  }

  void order_events() {
    if (!std::ranges::is_sorted(events_, {}, &Event::time)) {
      std::ranges::sort(events_, {}, [](const Event& e) { return std::pair(e.time, e.row); });
      log_.notes.emplace_back("the rows were not in time order, and have been sorted");
    }
    std::size_t tied = 0;
    for (std::size_t i = 0; i < events_.size(); ++i) {
      const bool with_last = i > 0 && events_[i - 1].time == events_[i].time;
      const bool with_next = i + 1 < events_.size() && events_[i + 1].time == events_[i].time;
      tied += with_last || with_next ? 1 : 0;
    }
    log_.tied_share = static_cast<double>(tied) / static_cast<double>(events_.size());
  }

  void number_edges() {
    std::vector<std::pair<LabelView, std::uint32_t>> labels(numbers_.begin(), numbers_.end());
    std::ranges::sort(labels);
    std::vector<std::uint32_t> numbers(labels.size());
    for (const auto& [label, first_number] : labels) {
      numbers[first_number] = log_.edge_count++;
      log_.labels.push_back({std::string(label.first), std::string(label.second)});
    }
    log_.edges.reserve(events_.size());
    log_.weights.reserve(events_.size());
    for (const Event& event : events_) {
      log_.edges.push_back(numbers[event.edge]);
      log_.weights.push_back(event.weight);
    }
  }

  void note_similar_nodes() {
    tsl::robin_set<std::string_view> seen;
    std::vector<std::string> nodes;
    for (const EdgeLabel& label : log_.labels) {
      if (seen.insert(label.source).second) nodes.push_back(label.source);
      if (seen.insert(label.target).second) nodes.push_back(label.target);
    }
    if (const auto note = note_similar_labels(nodes)) log_.notes.push_back(*note);
  }

  const InputText& input_;
  const EventLogOptions& options_;
  Table table_;
  tsl::robin_map<LabelView, std::uint32_t, LabelHash> numbers_;
  std::vector<Event> events_;
  std::optional<bool> dates_;
  EventLog log_;
};

}  // namespace

EdgeLabel EventLog::label(std::uint32_t edge) const {
  return labels.empty() ? EdgeLabel{std::to_string(edge), ""} : labels.at(edge);
}

std::string EventLog::name(std::uint32_t edge) const {
  const EdgeLabel own = label(edge);
  return own.target.empty() ? own.source : own.source + (directed ? " -> " : " -- ") + own.target;
}

EventLog read_event_log(const std::filesystem::path& path, const EventLogOptions& options) {
  const InputText input(path);
  return LogReader(input, options).read();
}

}  // namespace fermigraph
