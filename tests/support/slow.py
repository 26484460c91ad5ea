"""What `make test-quick` leaves out, beside the tests that need a browser or have `@pytest.mark.slow`."""

# Each builds a large site.
SLOW_FIXTURES = {"gallery", "sample_site"}

# The starts of test ids.
SLOW_TESTS = (
    # These start Python or Node anew, most of them as a server.
    "tests/audit/test_diff.py::test_the_docs_ci_recipe",
    "tests/mcp/test_apps.py",
    "tests/mcp/test_endpoint.py",
    "tests/mcp/test_listing.py",
    "tests/mcp/test_members.py",
    "tests/mcp/test_mixed_calls.py::test_over_stdio",
    "tests/mcp/test_network.py",
    "tests/mcp/test_overlapping_calls.py",
    "tests/mcp/test_server.py",
    "tests/mcp/test_web.py",
    "tests/releases/test_built_sites.py::test_mcp_",
    "tests/test_demo.py",
    "tests/test_engine.py::test_a_package_json",
    "tests/test_extending.py",
    "tests/test_plugin.py::test_serve_",
    # These try hundreds of seeded cases, or run into a limit.
    "tests/assets/core/test_templates.py::test_random_templates",
    "tests/assets/core/test_templates.py::test_the_documented_differences",
    "tests/assets/form/test_state.py::test_the_five_rules_hold",
    "tests/audit/test_random_edits.py",
    "tests/built/test_damaged_specs.py",
    "tests/built/text/test_rendering.py::test_random_lines",
    "tests/forms/openapi/test_site.py::test_a_damaged_file",
    "tests/forms/test_fuzz.py",
    "tests/mcp/test_damaged_requests.py",
)


def is_slow(item):
    return item.nodeid.startswith(SLOW_TESTS) or bool(SLOW_FIXTURES.intersection(item.fixturenames))
