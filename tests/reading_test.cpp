// Edge lists and fitness tables, as people save them.
#include <fmt/core.h>
#include <zlib.h>

#include "host/files/fitness_table.hpp"
#include "tests/support/networks.hpp"

namespace fermigraph::test {
namespace {

TEST_SUITE_BEGIN("reading");

TEST_CASE("long runs of empty lines are passed over") {
  for (const std::size_t count : {1, 127, 128, 129, 130, 1000}) {
    const std::string gap = std::string(count, '\n') + std::string(count, '\r');
    CHECK(listed(read(fmt::format("{0}1 2{0}2 3{0}", gap))) == "1-2 2-3");
    CHECK_REFUSED(read(gap), "there is no edge");
  }
}

TEST_CASE("the ways of saving one list give one network") {
  for (const std::string text : {"1 2\n2 3\n3 1\n",
                                 "1,2\r\n2,3\r\n3,1",
                                 "1;2\r2;3\r3;1\r",
                                 "1\t2\n2 \t 3\n  3   1  \n",
                                 "\uFEFF1|2\n2|3\n3|1\n",
                                 "\"1\",\"2\"\n \"2\" , \"3\"\n3,1,\n,,\n",
                                 "# a \"note\n\n1 2\n% another\n\n2 3 # why\n3 1\n",
                                 "from to\n1 2\n2 3\n3 1\n",
                                 "u,v\n1,2\n2,3\n3,1\n",
                                 "Weight,TARGET,Source\n5,2,1\n5,3,2\n5,1,3\n",
                                 "My network,,\n,,\nsource,target,w\n1,2,1\n2,3,1\n3,1,\n",
                                 "Ends,,Values\nsource,target,w\n1,2,1\n2,3,1\n3,1,1\n",
                                 "Who,Whom\nsource,target\n1,2\n2,3\n3,1\n",
                                 "\uFEFFfrom,to\n1,2\n\uFEFFfrom,to\n2,3\n\uFEFF3,1\n",
                                 "sep=;\nvon;nach\n1;2\n2;3\n3;1\n",
                                 "Survey of May\nfrom to\n1 2\n2 3\n3 1\n",
                                 "1;2;0,5\n2;3;1,5\n3;1;2\n",
                                 "1 2 0,5\n2 3 1,5\n3 1 2,5\n",
                                 "1 2 {}\n2 3 {'a': 1, 'b': 2}\n3 1 {'a': 1, 'b': 2}\n",
                                 "# target source\n2 1\n3 2\n1 3\n",
                                 "source,target\n1,2\nsource,target\n2,3\n3,1\n",
                                 "1 2 1 99\n2 3\n3 1 7\n",
                                 "\"\",\"from\",\"to\"\n\"1\",3,1\n\"2\",1,2\n\"3\",2,3\n",
                                 "\"from\" \"to\"\n\"1\" 3 1\n\"2\" 1 2\n\"3\" 2 3\n"}) {
    CAPTURE(text);
    CHECK(arcs(text) == "1>2 2>3 3>1");
  }
}

TEST_CASE("labels are opaque text") {
  CHECK(arcs("1,\"#a long \"\"quoted\"\" label\"\n") == "1>#a long \"quoted\" label");
  CHECK(arcs("0 1\n1 x\n") == "0>1 1>x");
  CHECK(arcs("x 1\n1 0\n") == "1>0 x>1");
  CHECK(arcs("7 07\n07 7.0\n99999999999 7\n") == "07>7.0 7>07 99999999999>7");
  CHECK(arcs("New York,São Paulo\nSão Paulo,東京\n") == "New York>São Paulo São Paulo>東京");
  CHECK(arcs("\"a, b\",\"c \"\"d\"\"\"\n\"e\nf\",\"a, b\"\n") == "a, b>c \"d\" e\nf>a, b");
  CHECK(arcs("source,target\n#art,#news\n#news,nan\n") == "#art>#news #news>nan");
  CHECK(arcs("source\ttarget\n1 2\t3 4\n3 4\t5 6\n") == "1 2>3 4 3 4>5 6");
  CHECK(arcs("1 \"Smith, Ann\"\n2 \"Smith, Ann\"\n") == "1>Smith, Ann 2>Smith, Ann");
  CHECK(arcs("a b\nc d\n") == "a>b c>d");
  CHECK(arcs("alice bob\n") == "alice>bob");
}

TEST_CASE("many text labels are numbered as they first appear") {
  constexpr Node edges = 100'000;  // Enough for some to share a 32-bit hash.
  std::string text;
  std::vector<std::string> labels;
  std::vector<Edge> expected;
  for (Node i = 0; i < edges; ++i) {
    labels.push_back(fmt::format("n{}", i));
    labels.push_back(fmt::format("a label of some length, {}", i));
    text += fmt::format("{}\t{}\n", labels[2 * i], labels[2 * i + 1]);
    expected.push_back({2 * i, 2 * i + 1});
  }
  const Network network = read(text + text);
  CHECK(network.labels == labels);
  CHECK(network.edges == expected);
}

TEST_CASE("loops are dropped and repeats merged, and both are counted") {
  const Network undirected = read("a b\nb a\nc c\n");
  CHECK(undirected.nodes == 3);
  CHECK(undirected.edges.size() == 1);
  CHECK(undirected.self_loops_dropped == 1);
  CHECK(undirected.repeats_merged == 1);
  const Network directed = read("1 2\n1 2\n2 1\n", {.directed = true});
  CHECK(directed.edges.size() == 2);
  CHECK(directed.repeats_merged == 1);
}

TEST_CASE("weights are found, and those of repeats are summed") {
  const ReadOptions weighted{.weighted = true};
  for (const std::string text :
       {"a b 1.5\nc b 4\nb a 0.25\nc c 9\n", "a;b;1,75\nb;c;4\n",
        "Weight,year,TO,From\n1.75,1990,b,a\n4,1991,c,b\n", "from,to,tonnes\na,b,1.75\nb,c,4\n",
        "% sym positive\na b 1.75 1990\nb c 4 1991\n",
        "a b {'k': 1, 'weight': 1.75}\nb c {'weight': np.float64(4.0), 'k': 2}\n"}) {
    CAPTURE(text);
    CHECK(listed(read(text)) == "a-b:1.75 b-c:4");
    CHECK(listed(read(text, weighted)) == "a-b:1.75 b-c:4");
  }
  CHECK(has_note(read("a b 1\nb a 2\n"), "summed, over both directions"));
  CHECK(listed(read("a b 1\nb a 2\n", {.directed = true})) == "a>b:1 b>a:2");
  CHECK(listed(read("from,to,weight,km\na,b,1,7\n", {.columns = {"to", "from", "km"}})) == "a-b:7");
  CHECK(listed(read("from,to,year\na,b,1990\n")) == "a-b");
  CHECK(read("a b 1e16\na b 1\na b 1\n").weights == read("a b 1\na b 1\na b 1e16\n").weights);
}

TEST_CASE("a missing or unreadable weight is an error only if weights are needed") {
  const ReadOptions weighted{.weighted = true};
  CHECK_REFUSED(read("1 2 5\n2 3 6\n3 4\n4 5 1\n", weighted), "net.txt:3: this edge has no weight");
  CHECK_REFUSED(read("1,2,5\n2,3,NA\n3,4,1\n", weighted), "net.txt:2: the weight is 'NA'");
  CHECK_REFUSED(read("1,2,5\n2,3,inf\n", weighted), "net.txt:2: the weight is 'inf'");
  CHECK_REFUSED(read("1;2;0,5\n2;3;1.234\n", weighted), "net.txt:2: the weight is '1.234'");
  CHECK_REFUSED(read("1 2\n", weighted), "net.txt:1: each edge needs a weight");
  CHECK_REFUSED(read("1 2 1e308\n1 2 1e308\n"), "not finite");
  const Network lenient = read("1,2,5\n2,3,NA\n3,4,1\n");
  CHECK(listed(lenient) == "1-2 2-3 3-4");
  CHECK(has_note(lenient, "line 2"));
}

TEST_CASE("a listed pair of weight 0 is an edge, with a note, unless it is dropped") {
  CHECK(listed(read("a,b,0\nb,c,2\n")) == "a-b:0 b-c:2");
  CHECK(has_note(read("a,b,0\nb,c,2\n"), "--drop-zero-weights"));
  const Network dropped = read("a,b,0\nb,c,2\n", {.drop_zero_weights = true});
  CHECK(listed(dropped) == "b-c:2");
  CHECK(dropped.nodes == 3);
  CHECK(has_note(read("a,b,-1\nb,c,2\n"), "negative"));
}

TEST_CASE("a file's own word on direction and nodes is honoured") {
  CHECK(read("# Directed graph (x): y\n1 2\n").directed);
  CHECK(read("% asym positive\n% 1 4 4\n1 4\n").nodes == 4);
  CHECK(read("% asym positive\n1 2\n").directed);
  CHECK(read("Source,Target,Type,Id\n1,2,Directed,0\n").directed);
  CHECK_FALSE(read("# Directed graph\n1 2\n", {.directed = false}).directed);
  CHECK(read("# Nodes: 3 Edges: 1\n1 3\n").labels == std::vector<std::string>{"1", "2", "3"});
  CHECK(read("# Nodes: 3 Edges: 0\n").nodes == 3);
  CHECK(contains(read("# Nodes: 2 Edges: 5\n0 1\n").notes.at(0), "cut short"));
  CHECK(contains(read("1 2\n").notes.at(0), "undirected"));
  CHECK_REFUSED(fit(read("1 2\n2 1\n2 3\n")), "--undirected or --directed");
  CHECK(fit(read("1 2\n2 1\n2 3\n3 2\n")).model.nodes() == 3);
}

TEST_CASE("what is ambiguous is refused with the option that settles it") {
  const std::string_view people = "person,friend\nann,bob\nbob,cleo\n";
  CHECK_REFUSED(read(people), "--header or --no-header");
  CHECK(arcs(people, {.header = true}) == "ann>bob bob>cleo");
  CHECK(arcs(people, {.columns = {"Friend", "person"}}) == "bob>ann cleo>bob");
  CHECK(read(people, {.header = false}).nodes == 5);
  CHECK_REFUSED(read("from to\nto the\nthe end\n"), "--header or --no-header");
  const std::string_view marked = "1 2\n#2 3\n3 4\n";
  CHECK_REFUSED(read(marked), "net.txt:2: '#2 3' could be a comment");
  CHECK(arcs(marked, {.comments = true}) == "1>2 3>4");
  CHECK(arcs(marked, {.comments = false}) == "#2>3 1>2 3>4");
  CHECK_REFUSED(read("x,1,a,b,0\ny,2,b,c,0\n"), "--columns");
  CHECK(arcs("x,1,a,b,0\ny,2,b,c,0\n", {.columns = {"3", "4"}}) == "a>b b>c");
  const std::string_view samples = "sample,source,target\n0,1,2\n1,2,3\n";
  CHECK_REFUSED(read(samples), "--pick");
  CHECK(arcs(samples, {.pick = 1}) == "2>3");
  CHECK_REFUSED(read(samples, {.pick = 2}), "no edge of sample 2");
}

TEST_CASE("a header in two rows is not read as an edge") {
  CHECK_REFUSED(read("source,target,weight\nid,name,kg\na,b,1\nb,c,2\n"),
                "net.txt:2: 'id,name,kg' looks like the second row");
  CHECK_REFUSED(read("Who,Whom\nsource,target\nann,bob\n"),
                "net.txt:2: 'source,target' looks like the second row");
  CHECK_REFUSED(read("source,target,weight\n,,-\na,b,1\n"), "a header takes one row");
  const std::string_view words = "source,target\nx,y\n1,2\n2,3\n3,1\n";
  CHECK_REFUSED(read(words), "add --header");
  CHECK(arcs(words, {.header = true}) == "1>2 2>3 3>1 x>y");
}

TEST_CASE("a first column that is no end is not taken for one") {
  for (const std::string text :
       {"1990,ann,bob\n1991,bob,cleo\n", "x,ann,bob\ny,bob,cleo\n",
        "ann likes bob\nbob likes cleo\n", "1,5,6\n2,6,7\n3,7,5\n4,5,9\n5,9,8\n6,8,7\n",
        "year,a,b\n1990,1,2\n1990,2,3\n", "id,u,v\n7,1,2\n9,2,3\n",
        ",u,v\n0,4,5\n1,5,6\n2,6,4\n"}) {
    CAPTURE(text);
    CHECK_REFUSED(read(text), "--columns");
  }
  CHECK(read("1 2 5\n2 3 4\n3 4 3\n4 5 2\n5 6 1\n6 1 9\n").weights.size() == 6);
  CHECK(arcs("ann bob friend\nbob cleo foe\n") == "ann>bob bob>cleo");
}

TEST_CASE("a line of sizes or of neighbours is not read as one edge") {
  const std::string_view sized = "4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n";
  CHECK_REFUSED(read(sized), "net.txt:1: the first row could be an edge, or the numbers");
  CHECK(read(sized, {.header = true}).nodes == 4);
  CHECK(read(sized, {.header = false}).nodes == 5);
  CHECK_REFUSED(read("1 2\n2 3\n3 4 5 6 7\n4 5\n"), "net.txt:3: this row has 5 fields");
}

TEST_CASE("other notations are not read as labels") {
  CHECK_REFUSED(read("1 -> 2\n2 -> 3\n"), "--columns 1,3");
  CHECK(arcs("1 -> 2\n2 -> 3\n", {.columns = {"1", "3"}}) == "1>2 2>3");
  CHECK_REFUSED(read("1: 2 3\n2: 1 3\n3: 1 2\n"), "adjacency list");
  CHECK_REFUSED(read("(1, 2)\n(2, 3)\n"), "tuples");
  CHECK_REFUSED(read("p edge 3 2\ne 1 2\ne 2 3\n"), "DIMACS");
  CHECK_REFUSED(read("4 4 3\n1 2 1\n2 3 1\n3 4 1\n"), "the numbers of nodes and edges");
  CHECK(arcs("(0, 1)\t(0, 2)\n") == "(0, 1)>(0, 2)");
  CHECK(has_note(read("source,target\n1,NA\n2,NA\n3,1\n"), "'NA' is read as a node"));
}

TEST_CASE("labels that differ only in spelling stay apart, with a note") {
  for (const std::string text :
       {"1e+05 2\n2 100000\n", "Oslo b\nb OSLO\n", "7.0 1\n1 7\n", "Émile b\nb émile\n",
        "caf\u00e9 b\nb cafe\u0301\n", "\"a \",b\nb,a\n"}) {
    CAPTURE(text);
    CHECK(read(text).nodes == 3);
    CHECK(has_note(read(text), "are two nodes"));
  }
  CHECK_FALSE(
      has_note(read("Oslo Rome\nRome 東京\n東京 京都\n京都 cafe\u0301\n"), "are two nodes"));
}

TEST_CASE("the layers of a bipartite list have their own labels") {
  const Network konect = read("% bip unweighted\n% 3 2 3\n1 1\n1 2\n2 1\n");
  CHECK(listed(konect) == "1:1-2:1 1:1-2:2 1:2-2:1");
  CHECK(konect.layer_sizes == std::array<Node, 2>{2, 3});
  const Network named = read("ann,jazz\nbob,jazz\nbob,folk\n", {.bipartite = true});
  CHECK(named.labels == std::vector<std::string>{"ann", "bob", "jazz", "folk"});
  CHECK(listed(named) == "ann-jazz bob-folk bob-jazz");
  CHECK(fit(named).model.layer_sizes() == named.layer_sizes);
}

TEST_CASE("rows of plain integers read as the same rows in quotes do") {
  // Quotes keep a row off the fast path.
  const std::array labels{"0",         "7",         "07", "00", "12345678", "99999999",
                          "123456789", "300000000", "1x", "-1", "5:",       "9/"};
  for (const std::string ending : {"\n", "\r\n", "\r", "\n\n", " \n"}) {
    std::string plain;
    std::string quoted;
    for (const std::string source : labels) {
      for (const std::string target : labels) {
        plain += fmt::format("{},{}{}", source, target, ending);
        quoted += fmt::format("\"{}\",\"{}\"\n", source, target);
      }
    }
    const Network fast = read(plain, {.directed = true});
    CHECK(fast.edges.size() == labels.size() * (labels.size() - 1));
    CHECK(listed(fast) == listed(read(quoted, {.directed = true})));
  }
}

TEST_CASE("bad input is refused with its line and cause") {
  CHECK_REFUSED(read(""), "no edge");
  CHECK_REFUSED(read("source,target\n"), "no edge");
  CHECK_REFUSED(read("1,2\r\n2,3\r\n,4\r\n"), "net.txt:3: ',4' has nothing in column 1");
  CHECK_REFUSED(read("1 2\n2 3\n4\n"), "net.txt:3");
  CHECK_REFUSED(read("Oslo Rome\nRome Bern\nNew York Oslo\n"), "net.txt:3");
  CHECK_REFUSED(read("a,b\nb,c\n\"c,d\n"), "net.txt:3: a quote");
  CHECK_REFUSED(read("a b\nb caf\xe9\n"), "net.txt:2: this is not UTF-8");
  CHECK_REFUSED(read(std::string_view("1\0 \0002\0", 6)), "UTF-8");
  CHECK_REFUSED(read("1 2\n", {.columns = {"1", "3"}}), "there is no column '3'");
  CHECK_REFUSED(read("# Nodes: 99999999999\n1 2\n"), "99999999999 nodes");
  CHECK_REFUSED(read_network("no/such/file"), "No such file");
}

TEST_CASE("gzip is read, and refused if it is cut short") {
  const Folder folder;
  gzFile file = gzopen((folder / "net.gz").c_str(), "wb");
  for (int i = 0; i < 200'000; ++i) gzprintf(file, "%d %d\n", i, i + 1);
  gzclose(file);
  CHECK(read_network(folder / "net.gz").edges.size() == 200'000);
  const auto cut = folder.write("cut.gz", read_file(folder / "net.gz").substr(0, 50'000));
  CHECK_REFUSED(read_network(cut), "cut short");
}

TEST_CASE("fitness tables") {
  const Folder folder;
  const auto table = [&](std::string_view text) {
    return read_fitness_table(folder.write("f.csv", text));
  };
  for (const std::string text :
       {"a,1.5\nb,-2\n", "node,phi\na,+1.5\nb,-2e0\n", "Land;BIP\na;1,5\nb;-2\n",
        "Fitness\tyear\tNode\n1.5\t2000\ta\n-2\t2000\tb\n"}) {
    CAPTURE(text);
    CHECK(table(text).labels == std::vector<std::string>{"a", "b"});
    CHECK(table(text).out == std::vector{1.5, -2.0});
  }
  CHECK(table("node,phi_in,phi_out\na,1,2\n").in == std::vector{1.0});
  CHECK_REFUSED(table("a,1\nb,2\na,3\n"), "f.csv:3: node 'a'");
  CHECK_REFUSED(table("a,1\nb,n/a\n"), "f.csv:2");
  CHECK_REFUSED(table("a,nan\nb,1\n"), "f.csv:1");
  CHECK_REFUSED(table("a,n/a\nb,1\nc,2\n"), "f.csv:1");
  CHECK_REFUSED(table("a,1\nb,2\nTotal,3\n"), "total");
  CHECK_REFUSED(table("a,1\nb,2\nGrand Total,3\n"), "total");
  CHECK_REFUSED(table("country,gdp,area\na,1,2\n"), "node,phi");
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
