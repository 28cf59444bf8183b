"""The engines inside the built runtime, where integers are 32-bit, NumPy is trimmed and the SIMD kernel runs."""

import pytest

from tests import oracle
from tests.browser.harness import App, install_checks, run_python


@pytest.fixture(scope="module")
def python(browser, host):
    with browser.new_context(service_workers="block") as context:
        page = App(context.new_page()).visit(host.site).page
        install_checks(page, "tests/oracle.py", "tests/engines/checks.py", "tests/analysis/catalogue.py")
        run_python(page, "import life\nfrom tests import oracle\nfrom tests.engines import checks")
        yield lambda code: run_python(page, code)


def test_the_simd_kernel_loads_on_the_pinned_runtime(python):
    assert python("[type(kernel).__name__ for kernel in checks.kernels(life.rules.LIFE)]") == [
        "NumpyKernel",
        "SimdKernel",
    ]


def test_numpy_takes_over_where_the_simd_kernel_cannot_load(python):
    code = """
import js
from life.engines.kernels.best import best_kernel
module, js.WebAssembly.Module = js.WebAssembly.Module, js.eval("(function () { throw new WebAssembly.CompileError() })")
try:
    name = type(best_kernel(life.rules.parse_rule("B35/S237"))).__name__
finally:
    js.WebAssembly.Module = module
name
"""
    assert python(code) == "NumpyKernel"


@pytest.mark.parametrize("family", oracle.FAMILIES)
def test_both_kernels_match_the_oracle_and_each_other(python, family):
    cases = [(grid, seed) for seed, grid in enumerate([None, None, *oracle.GRIDS], len(family))]
    python(f"for grid, seed in {cases}:\n    checks.matches_oracle({family!r}, grid, seed)")
    python(f"for grid, seed in {cases[1:]}:\n    checks.engines_agree({family!r}, grid, seed + 50, 131)")


@pytest.mark.parametrize("check", ["famous_answers", "big_numbers_stay_exact", "seeded_soups_are_the_same_everywhere"])
def test_known_results(python, check):
    python(f"checks.{check}()")


def test_the_node_arena_grows_and_collects_garbage(python):
    code = """
from life import limits
from life.engines.simulation import Simulation
soup, usual = life.soup(300, 300, seed=2), limits.ENGINE_BYTES
simulation, limits.ENGINE_BYTES = Simulation(soup._document.cells, soup.rule, 0, "hashlife"), 8 << 20
try:
    simulation.advance(20_000)
finally:
    limits.ENGINE_BYTES = usual
expected = soup.step(20_000, "tiles")._document.cells
[simulation._stride.collected_at is not None, checks.same_cells(simulation.snapshot(), expected)]
"""
    assert python(code) == [True, True]


def test_the_whole_library_is_identified(python):
    code = (
        "from tests.analysis.catalogue import check_entry\n"
        "len([check_entry(entry) for entry in life.library.entries()])"
    )
    assert python(code) >= 139
