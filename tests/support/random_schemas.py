"""Seeded JSON Schemas of each draft, and values that are near enough to them to be valid at times."""

DRAFTS = {
    4: "http://json-schema.org/draft-04/schema#",
    6: "http://json-schema.org/draft-06/schema#",
    7: "http://json-schema.org/draft-07/schema#",
    2019: "https://json-schema.org/draft/2019-09/schema",
    2020: "https://json-schema.org/draft/2020-12/schema",
}
KEYS = ["a", "b", "ab", "$c", "$number", "constructor", "__proto__"]
SCALARS = [
    None,
    True,
    False,
    0,
    1,
    2,
    -3,
    6,
    1.5,
    -0.25,
    2**63 - 1,
    2**63,
    "",
    "a",
    "ab",
    "1",
    "a\nb",
    "𠮷田",
]
PATTERNS = ["^a", "b", "^.{2}", "[0-9]"]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]


def random_value(random, depth=2):
    kind = random.random() if depth else 1
    if kind < 0.4:
        return {key: random_value(random, depth - 1) for key in random.sample(KEYS, random.randint(0, 3))}
    if kind < 0.6:
        return [random_value(random, depth - 1) for _ in range(random.randint(0, 3))]
    return random.choice(SCALARS)


def _limit(random, draft):
    side, number = random.choice(["Minimum", "Maximum"]), random.choice([0, 1, 1.5, 2**63 - 1])
    if draft == 4:
        return {side.lower(): number, f"exclusive{side}": random.random() < 0.5}
    return {random.choice([side.lower(), f"exclusive{side}"]): number}


def _count(random, name):
    return {random.choice(["min", "max"]) + name: random.randint(0, 2)}


def random_schema(random, draft):
    """A whole file. Definition N refers in place only to those before it, so there is no endless loop."""
    folder = "$defs" if draft > 7 else "definitions"

    def schema(depth, in_place):
        if draft > 4 and random.random() < 0.1:
            return random.random() < 0.7
        return keywords(depth, in_place)

    def keywords(depth, in_place):
        def same():
            return schema(depth - 1, in_place)

        def member():
            return schema(depth - 1, 3)

        def several(make):
            return [make() for _ in range(random.randint(1, 3))]

        def keys():
            return random.sample(KEYS, random.randint(1, 2))

        def one(keyword, make, since=4):
            return [lambda: {keyword: make()}] if draft >= since else []

        makers = [
            *one("type", lambda: random.choice(TYPES)),
            *one("type", lambda: random.sample(TYPES, 3)),
            *one("enum", lambda: several(lambda: random_value(random, 1))),
            *one("const", lambda: random_value(random, 1), since=6),
            *one("multipleOf", lambda: random.choice([2, 3, 0.5])),
            *one("pattern", lambda: random.choice(PATTERNS)),
            *one("uniqueItems", lambda: True),
            *one("required", keys),
            *one("dependentRequired" if draft > 7 else "dependencies", lambda: {keys()[0]: keys()}),
            lambda: _limit(random, draft),
            lambda: _count(random, random.choice(["Length", "Items", "Properties"])),
        ]
        if in_place:
            makers += 2 * one("$ref", lambda: f"#/{folder}/d{random.randrange(in_place)}")
        if depth:
            first, rest = ("prefixItems", "items") if draft == 2020 else ("items", "additionalItems")
            makers += 2 * [
                *one("properties", lambda: {key: member() for key in keys()}),
                *one("patternProperties", lambda: {random.choice(PATTERNS): member()}),
                *one("additionalProperties", lambda: random.random() < 0.5 and member()),
                *one("propertyNames", member, since=6),
                *one("items", lambda: keywords(depth - 1, 3)),
                *one("contains", member, since=6),
                *one("dependentSchemas" if draft > 7 else "dependencies", lambda: {keys()[0]: same()}),
                *one("allOf", lambda: several(same)),
                *one("anyOf", lambda: several(same)),
                *one("oneOf", lambda: several(same)),
                *one("not", same),
                *([lambda: {"if": same(), "then": same(), "else": same()}] if draft >= 7 else []),
                *([lambda: {"contains": member(), **_count(random, "Contains")}] if draft > 7 else []),
                # For 2019-09, jsonschema misjudges these two. They mean the same in both drafts.
                *one("unevaluatedProperties", lambda: random.random() < 0.5 and member(), since=2020),
                *one("unevaluatedItems", lambda: random.random() < 0.5 and member(), since=2020),
                lambda: {first: several(member), rest: keywords(depth - 1, 3)},
            ]
        return {
            key: value for make in several(lambda: random.choice(makers)) for key, value in make().items()
        }

    definitions = {f"d{number}": schema(1, number) for number in range(3)}
    return {"$schema": DRAFTS[draft], folder: definitions, **keywords(3, 3)}
