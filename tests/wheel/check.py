"""Runs in the environment into which the wheel was installed, after the commands of `run`."""

import re
import subprocess
import sys
from pathlib import Path

import fermigraph as fg

package = Path(fg.__file__).parent
assert package.is_relative_to(sys.prefix)
assert {"py.typed", "_core.pyi"} <= {file.name for file in package.iterdir()}

model = fg.fitness(nodes=10**6, temperature=1.5, mean_degree=20, seed=1)
ensemble = model.sample(2, seed=1)
# The edges' variance is below their mean, 10^7, so this allows over five standard deviations.
assert abs(len(ensemble[1].edges) - 10**7) < 16_000
printed = fg.load_result("result.json")
assert fg.test("g0.tsv", samples=200, seed=1)["statistics"] == printed["statistics"]
assert Path("result.png").read_bytes().startswith(b"\x89PNG")

# Every library comes from the wheel, but for those that any Linux has.
EVERYWHERE = re.compile(r"(ld-linux.*|lib(c|dl|gcc_s|m|pthread|rt|stdc\+\+|z))\.so.*")
for program in [*package.glob("_core*.so"), package / "native" / "fermigraph"]:
    listing = subprocess.run(["ldd", program], capture_output=True, text=True, check=True).stdout
    libraries = re.findall(r"(\S+) => (\S+)", listing)
    assert any(name.startswith("libtbb") for name, _ in libraries)
    for name, path in libraries:
        assert EVERYWHERE.fullmatch(name) or Path(path).resolve().is_relative_to(package), listing
print("the wheel works:", ensemble)
