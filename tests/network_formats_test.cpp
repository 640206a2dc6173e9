// Matrices, Matrix Market, METIS, Pajek, GML and GraphML.
#include <cmath>

#include "tests/support/networks.hpp"

namespace fermigraph::test {
namespace {

using Labels = std::vector<std::string>;

std::string mtx(std::string_view kind, std::string_view body) {
  return "%%MatrixMarket matrix " + std::string(kind) + '\n' + std::string(body);
}

std::string graphml(std::string_view keys, std::string_view body,
                    std::string_view direction = "undirected") {
  return "<graphml>" + std::string(keys) + "\n<graph edgedefault='" + std::string(direction) +
         "'>\n" + std::string(body) + "</graph></graphml>";
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST_SUITE_BEGIN("network_formats");

TEST_CASE("the ways of saving one adjacency matrix give one network") {
  for (const std::string text :
       {",a,b,c\na,0,2,0\nb,2,0,0.5\nc,0,0.5,0\n", "id;a;b;c\na;0;2;0\nb;2;0;0,5\nc;0;0,5;0\n",
        "\"a\" \"b\" \"c\"\n\"a\" 0 2 0\n\"b\" 2 0 0.5\n\"c\" 0 0.5 0\n",
        "Title,,,\n\n,c,a,b\na,,,2\nb,0.5,2,\nc,,,0.5\n", "a,b,c\n0,2,0\n2,0,0.5\n0,0.5,0\n",
        ",A,B,C\na,0,2,0\nb,2,0,0.5\nc,0,0.5,0\n", ",V1,V2,V3\na,0,2,0\nb,2,0,0.5\nc,0,0.5,0\n"}) {
    CAPTURE(text);
    const bool corner = !text.starts_with("a,");
    CHECK(listed(read(text, {.format = corner ? "" : "matrix"})) == "a-b:2 b-c:0.5");
  }
  for (const std::string text :
       {"0 1 0\n1 0 1\n0 1 0\n", "0,1,0,\n1,0,1,\n0,1,0,\n", "0.0e0\t1.0\t0\n1\t0\t1\n0\t1\t0",
        ",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", "0,1,2\n0,1,0\n1,0,1\n0,1,0\n",
        "id,0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n",
        "FALSE,TRUE,FALSE\nTRUE,FALSE,TRUE\nFALSE,TRUE,FALSE\n"}) {
    CAPTURE(text);
    CHECK(listed(read(text)) == "0-1 1-2");
  }
}

TEST_CASE("a matrix's symmetry gives its direction") {
  const std::string_view cycle = "0 1 0\n0 0 1\n1 0 0\n";
  CHECK(listed(read(cycle)) == "0>1 1>2 2>0");
  CHECK(listed(read(cycle, {.directed = false})) == "0-1 0-2 1-2");
  const std::string_view pair = ",a,b\na,1,3\nb,3,0\n";
  CHECK(listed(read(pair, {.directed = true})) == "a>b:3 b>a:3");
  CHECK(listed(read(pair, {.directed = false})) == "a-b:3");
  CHECK(read(pair).self_loops_dropped == 1);
  CHECK(read(pair).repeats_merged == 0);
  CHECK(listed(read(",a,b\na,0,3\nb,4,0\n")) == "a>b:3 b>a:4");
}

TEST_CASE("biadjacency matrices") {
  const Network visits = read(",bee,fly,moth\nrose,1,0,0\nlily,1,1,0\n");
  CHECK(listed(visits) == "bee-lily bee-rose fly-lily");
  CHECK(visits.layer_sizes == std::array<Node, 2>{2, 3});
  CHECK(listed(read(",x,y\na,2,0\nb,0,3\n", {.bipartite = true})) == "a-x:2 b-y:3");
  CHECK_REFUSED(read("name,x,y\na,1,0\nb,0,1\nc,1,1\n", {.bipartite = true}), "--format matrix");
  CHECK_REFUSED(read("1 0 0 0 1\n0 1 1 0 0\n"), "--bipartite");
  CHECK(listed(read("1 0 0 0 1\n0 0 1 0 0\n", {.bipartite = true})) == "1:1-2:1 1:1-2:5 1:2-2:3");
}

TEST_CASE("a faulty or unclear matrix is refused") {
  CHECK_REFUSED(read("0 2 5\n2 0 1\n5 1 0\n"), "--format matrix or --format edges");
  CHECK(listed(read("0 2 5\n2 0 1\n5 1 0\n", {.format = "edges"})) == "0-2:6 1-5:0");
  CHECK_REFUSED(read("1 0.5 0.2\n0.5 1 0.1\n0.2 0.1 1\n"), "--format matrix or");
  CHECK_REFUSED(read("1,0,1\n0,1,1\n1,1,0\n0,0,1\n"), "--format matrix or");
  CHECK_REFUSED(read(",a,b\na,0,1\nb,NA,0\n"), "net.txt:3: cell 1 of this row is 'NA'");
  CHECK_REFUSED(read(",a,b,c\na,0,1,0\nb,1,0\nc,0,0,0\n"), "net.txt:3: this row has 2 cells");
  CHECK_REFUSED(read(",a,b,c\na,0,1,0\nb,1,0,0\n"), "2 rows and 3 columns");
  CHECK_REFUSED(read(",a,b,c\nb,0,1,0\nc,1,0,0\n"), "2 rows and 3 columns");
  CHECK_REFUSED(read(",a,b\na,0,1\nc,1,0\n"), "the column 'b' has no row");
  CHECK_REFUSED(read(",a,b\na,0,1\na,1,0\n"), "two rows have the label 'a'");
  CHECK_REFUSED(read(",a,b\na,0,1\nb,1,0\nTotal,1,1\n"), "total");
}

TEST_CASE("Matrix Market") {
  const std::string lower =
      mtx("coordinate real symmetric", "% note\n\n4 4 3\n2 1 .5\n3 3 1\n3 2 0\n");
  CHECK(listed(read(lower)) == "1-2:0.5");
  CHECK(read(lower).nodes == 4);
  CHECK(read(lower).self_loops_dropped == 1);
  CHECK(listed(read(lower, {.directed = true})) == "1>2:0.5 2>1:0.5");
  const std::string general = mtx("Coordinate Integer General", "2 2 3\n1 2 3\n2 1 4\n1 2 5\n");
  CHECK(listed(read(general)) == "1>2:8 2>1:4");
  CHECK(listed(read(general, {.bipartite = true})) == "1:1-2:2:8 1:2-2:1:4");
  CHECK(listed(read(mtx("coordinate real general", "2 2 2\n1 2 3\n2 1 3\n"),
                    {.directed = false})) == "1-2:3");
  CHECK(listed(read(mtx("coordinate real skew-symmetric", "2 2 1\n2 1 3\n"))) == "1>2:-3 2>1:3");
  CHECK(listed(read(mtx("array real general", "2 2\n0\n7\n0\n0\n"))) == "2>1:7");
  CHECK(listed(read(mtx("array real symmetric", "3 3\n0\n2\n0\n0\n5\n0\n"))) == "1-2:2 2-3:5");
  CHECK(read(mtx("coordinate pattern general", "2 3 1\n1 3\n")).layer_sizes ==
        std::array<Node, 2>{2, 3});
}

TEST_CASE("a faulty Matrix Market file is refused") {
  const auto pattern = [](std::string_view body) {
    return mtx("coordinate pattern general", body);
  };
  CHECK_REFUSED(read(pattern("3 3 2\n1 2\n")), "cut short");
  CHECK_REFUSED(read(pattern("3 3 1\n1 2\n2 3\n")), "net.txt:4: there are more entries");
  CHECK_REFUSED(read(pattern("3 3 1\n0 2\n")), "net.txt:3: '0' is not a node");
  CHECK_REFUSED(read(pattern("3 3 1\n1 2 5\n")), "net.txt:3: '5' is one field more");
  CHECK_REFUSED(read(pattern("3 3 1\n1 2\n"), {.weighted = true}),
                "net.txt:3: this edge has no weight");
  CHECK_REFUSED(read(mtx("coordinate real general", "3 3 1\n1 2\n")), "net.txt:3: the value");
  CHECK_REFUSED(read(mtx("coordinate complex general", "1 1 0\n")), "'complex'");
  CHECK_REFUSED(read("3 3 1\n1 2\n", {}, "net.mtx"), "banner");
}

TEST_CASE("METIS") {
  const auto metis = [](std::string_view text) { return read(text, {}, "net.graph"); };
  CHECK(listed(metis("% note\n4 2\n3\n\n% note\n1 4\n3\n")) == "1-3 3-4");
  CHECK(metis("3 1\n2\n1\n").nodes == 3);
  CHECK(listed(metis("2 1 1\n2 7\n1 7\n")) == "1-2:7");
  CHECK(listed(metis("2 1 111 2\n9 8 8 2 7\n9 8 8 1 7\n\n")) == "1-2:7");
  CHECK(listed(metis("2 1 10\n5 2\n6 1\n")) == "1-2");
  CHECK(listed(read("4 5\n2 3 4\n1 3\n1 2 4\n1 3\n")) == "1-2 1-3 1-4 2-3 3-4");
  CHECK_REFUSED(metis("3 2\n2\n1 3\n1\n"), "net.graph:4: node 3 lists 1, but 1 does not list 3");
  CHECK_REFUSED(metis("2 5\n2\n1\n"), "declares 5 edges and lists 1");
  CHECK_REFUSED(metis("2 1\n2\n3\n"), "net.graph:3: '3' is not a node");
  CHECK_REFUSED(metis("1 2\n2 3\n3 1\n"), "--format edges");
}

TEST_CASE("Pajek") {
  const Network drawn = read(
      "*Network x\n% note\n*vertices 4\n2 \"b c\" 0.5 0.25 box\n1 a\n*Arcs\n*Edges\n1 2 1.5 c Red\n"
      "3 2 2\n*Partition p\n*Vertices 4\n1\n1\n2\n2\n");
  CHECK(listed(drawn) == "3-b c:2 a-b c:1.5");
  CHECK(drawn.nodes == 4);
  CHECK(drawn.coordinates.dimensions == 2);
  CHECK(std::isnan(drawn.coordinates.values.at(0)));
  CHECK(drawn.coordinates.values.at(3) == 0.25);
  CHECK(listed(read("*Vertices 3\n*Arcslist\n1 2 3\n2\n3 1\n")) == "1>2 1>3 3>1");
  CHECK(listed(read("*Vertices 2\n*Matrix\n0 2\n3 0\n")) == "1>2:2 2>1:3");
  CHECK(listed(read("*Vertices 3 1\n*Matrix\n0 4\n")) == "1-3:4");
  CHECK(listed(read("*Vertices 2\n1 x\n2 x\n*Edges\n1 2\n")) == "1-2");
  const std::string partly = "*Vertices 3\n*Arcs\n1 2\n2 3 2.5\n3 1 c Red\n*Arcslist\n1 3\n";
  CHECK(listed(read(partly)) == "1>2:1 1>3:1 2>3:2.5 3>1:1");
  CHECK(listed(read(partly, {.weighted = true})) == "1>2:1 1>3:1 2>3:2.5 3>1:1");
  CHECK(listed(read(partly + "*Arcs\n2 1 NA\n")) == "1>2 1>3 2>1 2>3 3>1");
  CHECK_REFUSED(read(partly + "*Arcs\n2 1 inf\n", {.weighted = true}), "the weight is 'inf'");
  CHECK_REFUSED(read("*Vertices 2\n*Edges\n1 2\n", {.weighted = true}), "have no weights");
  const std::string_view mixed = "*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n";
  CHECK_REFUSED(read(mixed), "net.txt:5: it mixes directed and undirected");
  CHECK(listed(read(mixed, {.directed = true})) == "1>2 2>3 3>2");
  CHECK(listed(read(mixed, {.directed = false})) == "1-2 2-3");
  CHECK_REFUSED(read("*Vertices 2\n*Edges\n1 3\n"), "net.txt:3: '3' is not a node");
  CHECK_REFUSED(read("*Vertices 3 1\n*Edges\n2 3\n"), "not bipartite");
  CHECK_REFUSED(read("*Vertices 2\n*Matrix\n0 1\n"), "2 of its 4 values");
  CHECK_REFUSED(read("*Vertices 2\n*Triangles\n"), "net.txt:2: the section");
  CHECK_REFUSED(read("*Vertices 2\n*Edges\n1 2\n*Vertices 2\n"), "a second network");
}

TEST_CASE("GML") {
  const Network named = read(
      "Creator \"a ] b\"\n# note\ngraph[edge[source 7 target 3 value 2]\n"
      "node[id 3 label \"K&ouml;ln &amp; &#x6771;&yuml;\" graphics[x 1 y 2 Line[point[x 9]]]]\n"
      "node[id 7 label \"R&D\"] node[id 9 label \"alone\"] directed 1]");
  CHECK(listed(named) == "R&D>Köln & 東ÿ:2");
  CHECK(named.nodes == 3);
  CHECK(named.coordinates.values.at(0) == 1);
  const std::string nodes = "graph [ node [ id 1 label \"x\" ]\nnode [ id 2 label \"x\" ]\n";
  CHECK(listed(read(nodes + "edge [ source 1 target 2 ] ]")) == "1-2");
  const Network twice = read(nodes +
                             "directed 1 edge [ source 1 target 2 ] edge [ source 1 target 2 ]"
                             "edge [ source 2 target 1 ] ]");
  CHECK(listed(twice) == "1>2 2>1");
  CHECK(twice.repeats_merged == 1);
  CHECK_REFUSED(read(nodes + "edge [ source 1 target 5 ] ]"), "net.txt:3: this edge names '5'");
  CHECK_REFUSED(read(nodes + "node [ id 1 ] ]"), "net.txt:3: a second node has the id '1'");
  CHECK_REFUSED(read(nodes + "edge [ source 1 target 2 ]"), "cut short");
  CHECK_REFUSED(read(nodes + "] graph [ ]"), "a second graph");
  CHECK_REFUSED(read(nodes + "]", {.bipartite = true}), "needs each node's layer");
}

TEST_CASE("GraphML") {
  const std::string keys =
      "<key id='w' for='edge' attr.name='Weight'><default>1.5</default></key>"
      "<key id='n' for='node' attr.name='name'/><key id='t' for='node' attr.name='type'/>";
  const std::string body =
      "<edge source='n0' target='n1'/><edge source='n2' target='n0'><data key='w'> 4 </data></edge>"
      "<node id='n0'><data key='n'>a&amp;<![CDATA[<b>]]></data><data key='t'>true</data></node>"
      "<node id='n1'><data key='n'>c</data><data key='t'>false</data></node>"
      "<node id='n2'><data key='n'>d</data><data key='t'>false</data></node>";
  CHECK(listed(read(graphml(keys, body))) == "a&<b>-c:1.5 a&<b>-d:4");
  CHECK(listed(read(graphml(keys, body, "directed"))) == "a&<b>>c:1.5 d>a&<b>:4");
  const Network layers = read(graphml(keys, body), {.bipartite = true});
  CHECK(layers.labels == Labels{"c", "d", "a&<b>"});
  CHECK(listed(layers) == "a&<b>-c:1.5 a&<b>-d:4");

  const std::string nodes = "<node id='a'><graph><node id='b'/></graph></node>\n";
  CHECK(listed(read(graphml("", nodes + "<edge source='b' target='a' directed='true'/>"))) ==
        "b>a");
  CHECK(read("<?xml version='1.0'?><g:graphml xmlns:g='x'><g:graph><g:node "
             "id='a'/></g:graph></g:graphml>")
            .labels == Labels{"a"});
  CHECK_REFUSED(read(graphml("", nodes + "<edge source='a' target='z'/>")),
                "net.txt:4: this edge names 'z'");
  CHECK_REFUSED(read(graphml("", nodes + "<hyperedge/>")), "net.txt:4: a hyperedge");
  CHECK_REFUSED(
      read(graphml(
          "", nodes + "<edge source='a' target='b'/><edge source='a' target='b' directed='1'/>")),
      "mixes");
  CHECK_REFUSED(read(graphml("", nodes).substr(0, 70)), "cut short");
  CHECK_REFUSED(read(graphml("<graph/>", nodes)), "a second graph");
  CHECK_REFUSED(read(graphml("", "<node id='&#xD800;'/>")), "not UTF-8");
}

TEST_CASE("formats that cannot be read are named") {
  CHECK_REFUSED(read("<?xml version='1.0'?><gexf/>"), "'gexf'");
  CHECK_REFUSED(read("{\"nodes\": [1, 2]}"), "JSON");
  CHECK_REFUSED(read("digraph G {\na -> b;\nb -> c;\n}\n"), "DOT");
  CHECK_REFUSED(read("DL n=3\nformat = edgelist1\n"), "UCINET");
  CHECK_REFUSED(read("1 2\n", {.format = "xlsx"}), "use one of edges, matrix");
}

TEST_CASE("what is past a limit is refused") {
  CHECK_REFUSED(read("graph [" + repeated("a [ ", 1001)), "nest over 1000");
  CHECK_REFUSED(
      read(graphml("", repeated("<edge><graph>", 1001) + repeated("</graph></edge>", 1001))),
      "nest over 1000");
  CHECK_REFUSED(read("1,2\n" + repeated("1,", (1 << 20) + 1)), "net.txt:2: this row is too long");
  CHECK_REFUSED(read("1 " + std::string(70'000, 'x')), "1 to 65536 bytes");
  CHECK_REFUSED(read("*Vertices 3000000000\n"), "net.txt:1: it has 3000000000 nodes");
  CHECK_REFUSED(read(mtx("coordinate pattern general", "5 5 999999999999999\n1 2\n")), "cut short");
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
