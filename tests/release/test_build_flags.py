"""What setup.py builds on each platform."""

import runpy

import pytest

X86 = ["avx2", "avx512", "avx512_narrow"]


@pytest.fixture
def setup(pytestconfig):
    pytest.importorskip("setuptools")
    return runpy.run_path(str(pytestconfig.rootpath / "setup.py"))


@pytest.mark.parametrize(
    ("platform", "paths"),
    [
        ("linux-x86_64", X86),
        ("win-amd64", X86),
        ("win-arm64", ["neon"]),
        ("linux-aarch64", ["neon"]),
        ("win32", []),
        ("-arch x86_64 -arch arm64", []),
    ],
)
def test_each_platform_gets_its_vector_paths(setup, monkeypatch, platform, paths):
    monkeypatch.setenv("ARCHFLAGS", platform)
    assert setup["built_paths"]() == paths


def test_msvc_uses_avx2_only_in_the_module_that_is_loaded_after_the_check(setup, monkeypatch):
    monkeypatch.setenv("ARCHFLAGS", "win-amd64")
    assert setup["msvc_flags"]("vector.avx2") == ["/O2", "-DLL_AVX2", "/arch:AVX2"]
    flags = setup["msvc_flags"]("vector.paths")
    assert "-DLL_BUILT_AVX2" in flags
    assert not any(flag.startswith("/arch") for flag in flags)
