"""`toyaml` and `totoml` write what PyYAML and `tomllib` read back, and `tojson` keeps a number a number."""

import json
import random
import tomllib

import pytest
import yaml

from tests.support.sites import texts, write

PIECES = [
    *" \n\n\t\r\"'\\:#-?,[]{}&*!|>%@`=~._+0178aeExyNé😀\x00\x7f\x85\xa0\u2028\ufeff",
    *(
        "no",
        "On",
        "null",
        "true",
        "1.0",
        "1e3",
        "0x1f",
        "0o7",
        "12:30",
        "2030-01-02",
        ".inf",
        "<<",
        "---",
        "...",
    ),
    *('"""', "word", "two words", "line\n", "a\nb", ": ", " #", "- "),
]
NUMBERS = [0, -7, 2**53 - 1, 0.5, -2.25, 1e-7, 1.5e-9, 1e21, 6.022e23]


def text_of(pick):
    return "".join(pick.choices(PIECES, k=pick.choice([0, 1, 1, 1, 2, 2, 3, 6])))


def mapping_of(pick, depth):
    return {text_of(pick): value_of(pick, depth - 1) for _ in range(pick.randrange(4))}


def value_of(pick, depth):
    match pick.randrange(8 if depth > 0 else 5):
        case 0:
            return pick.choice([*NUMBERS, True, False, None])
        case 5:
            return mapping_of(pick, depth)
        case 6:
            return [value_of(pick, depth - 1) for _ in range(pick.randrange(4))]
        case 7:
            return [mapping_of(pick, depth) for _ in range(pick.randrange(3))]
    return text_of(pick)


def written(name, values):
    body = f"fields: [{{name: s, type: textarea}}]\noutput: '{{{{ s | fromjson | {name} }}}}'"
    return texts(body, *({"s": json.dumps(value)} for value in values))


def typed(value):
    """Python's own `==` takes true for 1."""
    return json.dumps(value, sort_keys=True)


def test_yaml_parses_back():
    values = [value_of(random.Random(seed), 3) for seed in range(500)]
    values += [mapping_of(random.Random(seed), 3) for seed in range(300)] + [{"k" * 2000: [1], "l" * 2000: 1}]
    for value, document in zip(values, written("toyaml", values), strict=True):
        assert typed(yaml.safe_load(document)) == typed(value), document


def without_null_members(value):
    if isinstance(value, dict):
        return {key: without_null_members(one) for key, one in value.items() if one is not None}
    return list(map(without_null_members, value)) if isinstance(value, list) else value


def has_null(value):
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is None or any(map(has_null, parts))


def test_toml_parses_back():
    values = [{"a": 1} | mapping_of(random.Random(seed), 4) for seed in range(600)] + [{"a": [None]}]
    for value, document in zip(map(without_null_members, values), written("totoml", values), strict=True):
        if has_null(value):
            assert document.startswith("Error: TOML has no null")
        else:
            assert typed(tomllib.loads(document)) == typed(value), document


SETTINGS = {
    "tool": {"kiln": {"path": "C:\\kilns", "run": "heat\ncool\n", "cones": [6, 10], "door": None}},
    "steps": [{"name": "Warm up", "hold": "no"}, {"name": "Fire"}],
    "version": "3.10",
}


def test_yaml_looks_as_a_person_would_write_it():
    assert written("toyaml", [SETTINGS])[0].splitlines() == [
        "tool:",
        "  kiln:",
        "    path: C:\\kilns",
        "    run: |",
        "      heat",
        "      cool",
        "    cones:",
        "      - 6",
        "      - 10",
        "    door: null",
        "steps:",
        "  - name: Warm up",
        '    hold: "no"',
        "  - name: Fire",
        'version: "3.10"',
    ]


def test_toml_looks_as_a_person_would_write_it():
    assert written("totoml", [SETTINGS])[0].split("\n\n") == [
        'version = "3.10"',
        '[tool.kiln]\npath = \'C:\\kilns\'\nrun = """\nheat\ncool\n"""\ncones = [6, 10]',
        '[[steps]]\nname = "Warm up"\nhold = "no"',
        '[[steps]]\nname = "Fire"',
    ]


def test_a_toml_document_is_a_mapping():
    assert written("totoml", [[1]])[0].startswith("Error: [1] is not a mapping")


@pytest.mark.parametrize(
    ("name", "read"), [("tojson", json.loads), ("toyaml", yaml.safe_load), ("totoml", tomllib.loads)]
)
def test_a_data_files_numbers_stay_numbers(tmp_path, name, read):
    docs = write(tmp_path, {"d.yml": "temperature: 1.0\nlr: 1e-4\npython: 3.10\nprices: [2.50, 3.25]\n"})
    (document,) = texts(f"data: {{d: d.yml}}\noutput: '{{{{ d | {name} }}}}'", {}, docs_dir=docs)
    expected = {"temperature": 1.0, "lr": 1e-4, "python": "3.10", "prices": [2.5, 3.25]}
    assert typed(read(document)) == typed(expected)
