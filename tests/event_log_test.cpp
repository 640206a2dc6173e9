#include <fmt/core.h>

#include <cmath>

#include "tests/support/support.hpp"

namespace fermigraph::test {
namespace {

EventLog read_log(std::string_view text, const EventLogOptions& options = {}) {
  const Folder folder;
  return read_event_log(folder.write("log.csv", text), options);
}

std::string events_of(std::string_view text, const EventLogOptions& options = {}) {
  const EventLog log = read_log(text, options);
  std::string events;
  for (std::size_t i = 0; i < log.edges.size(); ++i) {
    events += fmt::format("{}: {}; ", log.name(log.edges[i]), log.weights[i]);
  }
  return events;
}

/// Whether a value rounds to a figure that has so many decimals.
bool shows_as(double value, double figure, int decimals) {
  return std::abs(value - figure) <= 0.5 * std::pow(10, -decimals);
}

TEST_SUITE_BEGIN("event_log");

TEST_CASE("one log reads the same in many forms") {
  const std::string expected = "a -> b: 1.5; b -> a: 2; ";
  for (const char* text :
       {"time,source,target,weight\n1,a,b,1.5\n2,b,a,2\n", "1,a,b,1.5\n2,b,a,2\n",
        "Weight;To;From;Year\r\n2;a;b;1991\r\n1,5;b;a;1990\r\n",
        "time,node2,node1,weight\n1,b,a,1.5\n2,a,b,2\n",
        "day,origin,dest,seats\n1,a,b,1.5\n1,b,a,2\n",
        "when\twho\twhom\tsum\n-0.5\ta\tb\t1.5\n1e3\tb\ta\t2\n",
        "date,source,target,note,value\n2020-03-01,b,a,x,2\n2020-02-29,a,b,y,1.5\n",
        "2020-02,b,a,2\n2019-12,a,b,1.5\n",
        "2020-01-01T11:30:00Z,b,a,2\n2020-01-01 13:00+02:00,a,b,1.5\n",
        "2020-01-01T00:00:00.5,b,a,2\n2020-01-01T00:00:00.25,a,b,1.5\n",
        "1700000000000000002,b,a,2\n1700000000000000001,a,b,1.5\n"}) {
    CAPTURE(text);
    CHECK(events_of(text) == expected);
  }
  CHECK(events_of("w,x,y,z\n1.5,b,a,1\n2,a,b,2\n", {.columns = {"z", "y", "x", "w"}}) == expected);
  CHECK(events_of("a,b,1.5,1\nb,a,2,2\n", {.columns = {"4", "1", "2", "3"}}) == expected);
  CHECK(events_of("1,a,b,1.5\n2,b,a,2\n", {.directed = false}) == "a -- b: 1.5; a -- b: 2; ");
  CHECK(events_of("sample,step,edge,weight\n0,1,7,1\n1,1,07,3\n", {.pick = 1}) == "07: 3; ");
}

TEST_CASE("a note names two nodes that differ only in spelling") {
  const EventLog log = read_log("time,source,target,weight\n1,ann,bob,1\n2,bob,Ann,2\n");
  REQUIRE(log.notes.size() == 1);
  CHECK(contains(log.notes[0], "'ann' and 'Ann' are two nodes"));
}

TEST_CASE("ties keep the file's order and are counted, as are zero weights") {
  const std::string text = "2,c,d,1\n1,a,b,2\n2,a,b,3\n3,x,y,0\n4,a,b,4\n";
  CHECK(events_of(text) == "a -> b: 2; c -> d: 1; a -> b: 3; a -> b: 4; ");
  const EventLog log = read_log(text);
  CHECK(log.tied_share == 0.5);
  CHECK(log.zero_weights == 1);
  CHECK(log.edge_count == 2);
}

TEST_CASE("a bad row is refused with its line and cause") {
  const std::string start = "time,source,target,weight\n1,a,b,1\n";
  CHECK_REFUSED(read_log(start + "2,a,b,-1\n"), "log.csv:3: the weight is '-1'");
  CHECK_REFUSED(read_log(start + "2,a,b,\n"), "log.csv:3:");
  CHECK_REFUSED(read_log(start + "2,a,b,NA\n"), "log.csv:3: column 4 is 'NA'");
  CHECK_REFUSED(read_log(start + "01/02/2024,a,b,1\n"), "log.csv:3: the time is '01/02/2024'");
  CHECK_REFUSED(read_log(start + "2023-02-29,a,b,1\n"), "ISO date");
  CHECK_REFUSED(read_log(start + "2024-02-29,a,b,1\n"), "one form");
  CHECK_REFUSED(read_log("source,target,weight\na,b,1\n"), "--columns");
  CHECK_REFUSED(read_log("year,month,source,target,weight\n1,1,a,b,1\n"), "could be the time");
  CHECK_REFUSED(read_log("sample,step,edge,weight\n0,1,7,1\n1,1,7,3\n"), "--pick");
  CHECK_REFUSED(read_log("1,a,b,0\n"), "no event");
}

TEST_CASE("a set names edges as the log does") {
  const Folder folder;
  EventLog log = read_log("1,a,b,1\n2,c,a,1\n", {.directed = false});
  CHECK(read_edge_set(folder.write("set.csv", "c,a\n"), log) == std::vector<std::uint32_t>{1});
  CHECK(read_edge_set(folder.write("more.csv", "source,target\nb,a\nx,y\n"), log) ==
        std::vector<std::uint32_t>{0, 2});
  CHECK(contains(log.notes.back(), "x -- y"));
  CHECK_REFUSED(read_edge_set(folder.write("other.csv", "A,B\n"), log), "none of its edges");
}

TEST_SUITE_END();

// The figures come from an independent implementation in NumPy.
TEST_SUITE_BEGIN("real_data");

TEST_CASE("the trade panel does not fit an urn") {
  const EventLog log = read_event_log(data_file("events/agtpa_trade_1986_2006.csv"));
  CHECK(log.edges.size() == 90'057);
  CHECK(log.edge_count == 4679);
  const Dominance result = analyze(log, {}, 1);
  CHECK(shows_as(result.paper.draw_share, 0.46469, 5));
  CHECK(shows_as(result.paper.rejected_percent[0], 87.60, 2));
  CHECK(shows_as(result.paper.rejected_percent[1], 98.55, 2));
  CHECK(shows_as(result.paper.rejected_percent[2], 93.80, 2));
  CHECK(result.curves.turning_point == 491);
  CHECK(shows_as(result.test.statistic, 9.9061, 4));
  CHECK(result.bracket.confirmed.empty());
  CHECK(result.bracket.possible.size() == 1027);
  CHECK(shows_as(result.diagnostics.drift, 2.174, 3));
  CHECK(shows_as(result.diagnostics.lag1, 0.569, 3));
  CHECK(std::abs(result.curves.sizes.at(result.curves.peak.value_or(0)) - 175.0) <= 25);
  CHECK(dominance_report(log, result, {.detect = true}).text.starts_with("The model does not fit"));
  for (const auto& [top, turn] : {std::pair{500U, 252U}, {1000, 370}, {4000, 682}}) {
    CHECK(analyze(log, {.top = top, .resamples = 1}, 1).curves.turning_point == turn);
  }
}

TEST_CASE("the flights log has a few routes with the largest aircraft") {
  const EventLog log = read_event_log(data_file("events/nyc_flights_2013.csv"));
  CHECK(log.edge_count == 222);
  const Dominance result = analyze(log, {.top = 100, .resamples = 99}, 1);
  CHECK(shows_as(result.diagnostics.drift, 1.002637911, 9));
  CHECK(shows_as(result.diagnostics.lag1, 0.059423567, 9));
  CHECK(shows_as(result.paper.draw_share, 0.842001493, 9));
  CHECK(result.paper.rejected_percent == std::array{98.0, 99.0, 98.0});
  CHECK(result.curves.turning_point == 61);
  CHECK(shows_as(result.test.statistic, 161.101424, 6));
  CHECK(result.test.flagged.size() == 93);
  CHECK(result.test.untestable.size() == 20);
  CHECK(result.bracket.confirmed.size() == 3);
  CHECK(result.bracket.possible.size() == 17);
  CHECK(shows_as(result.bracket.distance[0], 0.979899964, 9));
  CHECK(shows_as(result.bracket.distance[1], 0.980209550, 9));
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
