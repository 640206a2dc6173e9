// The files that models are read from.
#include "host/files/energy_table.hpp"
#include "host/files/newick.hpp"
#include "host/files/node_table.hpp"
#include "host/model/model_data.hpp"
#include "tests/support/support.hpp"

namespace fermigraph::test {
namespace {

using Labels = std::vector<std::string>;

TEST_SUITE_BEGIN("model_files");

TEST_CASE("Newick trees") {
  const Folder folder;
  const auto tree = [&](std::string_view text) { return read_newick(folder.write("t.nwk", text)); };
  for (const std::string text :
       {"((a:1,b:1):2,'c''s':3,d e:3);",
        "[&R] (\r\n ( a : 1e0 [x], b:1 )95:2,\n'c''s':3,d e:3)root:0.5;\n"}) {
    CHECK(tree(text).labels == Labels{"a", "b", "c's", "d e"});
    CHECK(tree(text).gaps == std::vector{1.0, 3.0, 3.0});
  }
  CHECK_REFUSED(tree("(a:1,b:1.1);"), "not ultrametric");
  CHECK_REFUSED(tree("(a,b);"), "branch length");
  CHECK_REFUSED(tree("(a:1,\nb:-1);"), "t.nwk:2");
  CHECK_REFUSED(tree("((a:1,b:1):1"), "closing bracket");
  CHECK_REFUSED(tree("(a:1,a:1);"), "'a'");
  CHECK_REFUSED(tree("(a:1,b:1);(a:1,b:1);"), "one tree");
  CHECK_REFUSED(tree(""), "no Newick tree");
}

TEST_CASE("positions") {
  const Folder folder;
  const auto table = [&](std::string_view text, const Labels& columns = {}) {
    return read_position_table(folder.write("p.csv", text), "", columns);
  };
  for (const std::string text : {"a,1.5,2\nb,3,4\n", "Y;size;Node;X\r\n2;9;a;1,5\r\n4;9;b;3\r\n",
                                 "city\tlon\tlat\na\t2\t1.5\nb\t4\t3\n"}) {
    CAPTURE(text);
    CHECK(table(text).labels == Labels{"a", "b"});
    CHECK(table(text).positions == std::vector{1.5, 2.0, 3.0, 4.0});
    CHECK(table(text).geographic == text.starts_with("city"));
  }
  CHECK(table("node,u,v\na,1,2\n", {"v"}).positions == std::vector{2.0});
  CHECK_REFUSED(table("x,y\n1,2\n3,4\n"), "no column of labels");
  CHECK_REFUSED(table("a,1,2\nb,1,\n"), "p.csv:2");
  const auto flat = folder.write("flat.csv", "a,100,2\nb,3,4\n");
  CHECK_REFUSED(make_model("points", {.mu = 0, .positions_file = flat}), "--metric");
  CHECK_REFUSED(make_model("points", {.mu = 0, .positions_file = flat, .metric = "sphere"}),
                "latitude first");
  CHECK_REFUSED(make_model("points", {.mu = 0, .positions_file = flat, .metric = "torus"}),
                "--box");
}

TEST_CASE("node tables join by label, not by row") {
  const Folder folder;
  ModelOptions options{.mu = 0, .tree_file = folder.write("t.nwk", "((a:1,b:1):1,c:2);")};
  options.fitness_file = folder.write("f.csv", "c,0\nz,9\nb,0.25\na,0.75\n");
  CHECK(make_model("tree", options).probability(0, 1) == 0.5);
  options.fitness_file = folder.write("f.csv", "c,0\n");
  CHECK_REFUSED(make_model("tree", options), "2 of the 3 nodes have no row, among them 'a', 'b'");
  CHECK_REFUSED(read_group_table(folder.write("g.csv", "country,continent\nfr,eu\nde,eu\n")),
                "header");
}

TEST_CASE("levels of groups, and columns of values") {
  const Folder folder;
  const auto levels = folder.write("g.csv", "subgroup,age,node,group\nx,1,a,p\ny,2,b,p\nx,3,c,q\n");
  const Model model = make_model("tree", {.temperature = 0, .mu = 1, .blocks_file = levels});
  CHECK(model.probability(0, 1) == 0.5);
  CHECK(model.probability(0, 2) == 0);
  CHECK_REFUSED(read_group_table(folder.write("g.csv", "node,group,age\na,p,1\n")), "subgroup");
  for (const std::string text : {"1.5\n20\n", "gdp,country\n1.5,a\n20,b\n", "a;1,5\nb;20\n"}) {
    CHECK(read_values(folder.write("v.csv", text)) == std::vector{1.5, 20.0});
  }
  CHECK_REFUSED(read_values(folder.write("v.csv", "1,5\n2,25\n")), "--column");
  CHECK_REFUSED(read_values(folder.write("v.csv", "a,1\nb,2\nTotal,3\n")), "total");
}

TEST_CASE("energies, as rows or as a matrix") {
  const Folder folder;
  const auto table = [&](std::string_view text, bool directed = false) {
    return read_energy_table(folder.write("e.csv", text), directed);
  };
  for (const std::string text :
       {"0,1,-1\n2,0,2.5\n2,3,0\n1,0,-1\n", "Energy;To;From\n-1;1;0\n2,5;2;0\n0;3;2\n",
        "0 -1 2.5 inf\n-1 0 inf inf\n2.5 inf 0 0\ninf inf 0 0\n",
        ",3,2,1,0\n0,inf,2.5,-1,0\n1,inf,inf,0,-1\n2,0,0,inf,2.5\n3,0,0,inf,inf\n"}) {
    CAPTURE(text);
    CHECK(table(text).pairs == std::vector<Edge>{{0, 1}, {0, 2}, {2, 3}});
    CHECK(table(text).energies == std::vector{-1.0, 2.5, 0.0});
  }
  CHECK(table(",a,b\na,0,1\nb,2,0\n", true).energies == std::vector{1.0, 2.0});
  CHECK_REFUSED(table(",a,b\na,0,1\nb,2,0\n"), "--directed");
  CHECK_REFUSED(table("0 1 2\n1 0 3\n2 3 0\n"), "matrix or a list");
  CHECK_REFUSED(table("a,b,1\nb,c,nan\n"), "e.csv:2");
}

TEST_CASE("options that do not fit a model are refused") {
  CHECK_REFUSED(make_model("ring", {.nodes = 9, .mu = 0, .open = true}), "takes no --open");
  CHECK_REFUSED(make_model("tree", {.nodes = 9, .mu = 0, .cost = "log"}), "trees");
  CHECK_REFUSED(make_model("ring", {.nodes = 9, .mu = 0, .distance_weight = 0}),
                "--distance-weight");
  CHECK_REFUSED(make_model("lattice", {.mu = 0, .shape = {100'000, 100'000}}), "--shape");
  CHECK_REFUSED(statistics(uniform(5, 0.5), {}, {.names = {"modularity"}}), "--groups");
  const Folder folder;
  CHECK_REFUSED(
      make_model("weights", {.mu = 0, .network_file = folder.write("w.csv", "1,2,3\n2,3,-1\n")}),
      "-1");
  CHECK_REFUSED(make_model("weights", {.mean_degree = 2,
                                       .network_file = folder.write("w.csv", "1,2,3\n2,3,1\n")}),
                "at most 1.33");
}

TEST_CASE("the column of energies is the one that is named, or the only one left") {
  const Folder folder;
  const auto energy = [&](std::string_view text) {
    const Model model =
        make_model("pairs", {.mu = 0, .energies_file = folder.write("e.csv", text)});
    CHECK(model.labels() == std::vector<std::string>{"a", "b", "c"});
    return model.data().energies->energy(0, 1);
  };
  CHECK(energy(",source,target,km\n0,a,b,7\n1,b,c,8\n") == 7);
  CHECK(energy("distance,first,second\n7,a,b\n8,b,c\n") == 7);
  CHECK(energy("year,source,target,cost\n1990,a,b,7\n1990,b,c,8\n") == 7);
  CHECK_REFUSED(energy("year,source,target,km\n1990,a,b,7\n1990,b,c,8\n"), "name them so");
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
