import subprocess
import sys

from tests.support.sites import ROOT, write_project


def test_only_a_build_with_the_plugin_has_time_under_its_frames(tmp_path):
    def sample(config):
        line = [sys.executable, "-m", "benchmarks.sampler", "mkdocs_webmcp", "build", "-q", "-f", config]
        return subprocess.run(line, cwd=ROOT, check=True, capture_output=True, text=True).stdout.split()

    config = write_project(tmp_path, {"index.md": "```webmcp-form\nname: t\ndescription: d\n```"})
    assert float(sample(config)[0]) > 0
    config.write_text("site_name: Bare")
    assert float(sample(config)[0]) == 0
