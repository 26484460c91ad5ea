"""Seeded pages of awkward forms, for comparison with Chromium."""

import random
from html import escape

TYPES = """text search email url tel password number number number range range date time time
datetime-local month week color checkbox checkbox checkbox radio radio radio hidden file submit image
button reset bogus""".split()
NUMBERS = """0 1 2 3 5 10 60 100 -1 -6 -0 0.1 0.3 0.5 .5 5. 1.5 -2.5 0.01 0.001 0.0004 0.9996 59.9996 90
1e3 1E-2 1e+2 1.e2 1e-7 1e21 1e308 1e309 1e-400 +5 1,5 abc any ANY 007 0x10 Infinity 4294967296
123456789012345678 0.1234567890123456789 0.30000000000000004 9007199254740993 3.3333333333333333""".split()
NUMBERS += ["", " 1", "1 "]
PATTERNS = [
    *[
        r"[0-9]{5}",
        r"[a-z-]+",
        r"[a-z\-]+",
        r"\p{L}+",
        r"\p{Bogus}",
        r"(",
        r"a\-b",
        r"(?<x>a)\k<x>",
        r"[\w--\d]",
        r"[[a-z]&&[^e]]",
        r"\q{a}",
        r"a{2,1}",
    ],
    *[
        r"[(]",
        r"(?i:a)",
        r"a)(b",
        r"\u{1F600}",
        r"[\q{ab|c}]",
        r"(?<=a)b",
        r"\1",
        r"a**",
        r"[^\p{RGI_Emoji}]",
        r"\/",
        r"\@",
        r"[a&&&b]",
        r"[!!]",
        r"{",
        r"]",
        r"\c",
        r"\08",
    ],
    "",
]
SPACES = ["", "", "", "  ", "\r\n", *" \n\t\f\v\xa0\u2003\u3000\u2028\u200b\x85"]
WORDS = ["Size", "two words", "é", "日本", "a & b", "<i>", '"q"', "0", "*", "😀", ""]
NAMES = ["a", "b", "c", "d", "e", "f", "A", "x[]", "名前", "1", "0", "10", "01", "-1", "__proto__", ""]
LIMITS = ("min", "max", "step", "value")
IDS = ["i", "j", "k", "I", "f", "g", ""]


class PageWriter:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.upper = self.chance.random() < 0.2
        self.minified = self.chance.random() < 0.3

    def page(self):
        forms = "".join(self.form() + self.several(self.outside, 2) for _ in range(self.chance.randint(1, 2)))
        return f"<!doctype html><meta charset=utf-8>{self.several(self.outside, 2)}{forms}{self.limits()}"

    def limits(self):
        """A form of nothing but limits and patterns, which the others have too few of."""
        inputs = [
            self.tag(
                "input",
                name=f"n{index}",
                type=self.pick(["number", "number", "range", "time", "datetime-local"]),
                pattern=self.maybe(0.5, [self.pick(PATTERNS), self.pick(PATTERNS) + self.pick(PATTERNS)]),
                **{key: self.maybe(0.6, [self.pick(NUMBERS), self.number()]) for key in LIMITS},
            )
            for index in range(6)
        ]
        return self.tag("form", "".join(inputs), toolname="limits", tooldescription="d")

    def number(self):
        digits = str(self.chance.randrange(10 ** self.pick([1, 1, 2, 3, 8, 16, 20])))
        point = self.chance.randint(0, len(digits))
        fraction = f".{digits[point:]}" if digits[point:] else ""
        return self.pick(["", "", "-"]) + digits[:point] + fraction + self.pick(["", "", "", "e3", "e-5"])

    def pick(self, choices):
        return self.chance.choice(choices)

    def maybe(self, odds, choices=("",)):
        return self.pick(choices) if self.chance.random() < odds else None

    def several(self, make, most, *arguments):
        return "".join(make(*arguments) for _ in range(self.chance.randint(0, most)))

    def spaced(self, choices=WORDS):
        return self.pick(SPACES) + self.pick(choices) + self.pick(SPACES)

    def tag(self, element, content=None, **attributes):
        written = [element.upper() if self.upper else element]
        for key, value in attributes.items():
            if value is not None:
                text = escape(value) if self.minified and value.isalnum() else f'"{escape(value)}"'
                name = key.rstrip("_").replace("_", "-")
                written.append(f"{name.upper() if self.upper else name}={text}")
        return f"<{' '.join(written)}>" + ("" if content is None else f"{content}</{element}>")

    def text(self):
        wrapper = self.maybe(
            0.25, ["b", "span", "style", "script", "output", "meter", "noscript", "template"]
        )
        return self.tag(wrapper, escape(self.spaced())) if wrapper else escape(self.spaced())

    def form(self):
        form = self.tag(
            "form",
            self.several(self.part, 7, 0),
            toolname=self.maybe(0.97, ["t", "t", "u", "v.1", "T", "bad name"]),
            tooldescription=self.maybe(0.97, [self.spaced()]),
            tooltitle=self.maybe(0.2, [self.spaced()]),
            id=self.maybe(0.6, ["f", "f", "g"]),
        )
        wrapper = self.maybe(0.25, ["fieldset", "label", "svg", "template", "details"])
        return (
            self.tag(wrapper, form, disabled=self.maybe(0.4), toolparamdescription="out") if wrapper else form
        )

    def outside(self):
        heading = self.tag("h2", "Title", id=self.pick(IDS))
        return self.pick([heading, self.label(3), self.fieldset(2), self.control(owned=0.8)])

    def part(self, depth):
        nested = [self.label, self.fieldset, self.wrapper, self.group] if depth < 3 else []
        make = self.pick([*nested, *[lambda depth: self.control()] * 4])
        return make(depth + 1)

    def wrapper(self, depth):
        content = self.several(self.part, 2, depth)
        if self.maybe(0.2, [True]):
            return f"<svg>{self.tag('foreignObject', content)}<input name=svg /></svg>"
        return self.tag(self.pick(["div", "datalist", "object", "section"]), content, id=self.maybe(0.2, IDS))

    def label(self, depth):
        content = self.text() + self.several(self.part, 2, depth) + self.text()
        return self.tag("label", content, for_=self.maybe(0.4, IDS))

    def fieldset(self, depth):
        legends = self.several(lambda: self.tag("legend", self.text() + self.several(self.control, 1)), 2)
        return self.tag(
            "fieldset",
            self.several(self.control, 1) + legends + self.several(self.part, 3, depth),
            disabled=self.maybe(0.25),
            name=self.maybe(0.1, NAMES),
            form=self.maybe(0.05, IDS),
            toolparamdescription=self.maybe(0.6, [self.spaced()]),
        )

    def group(self, depth):
        kind, name = self.pick(["radio", "checkbox"]), self.pick(["g", "h"])

        def member():
            box = self.tag(
                "input", type=kind, value=self.maybe(0.8, WORDS), **self.common(0.1) | {"name": name}
            )
            return self.pick([box, self.tag("label", box + self.text()), self.tag("fieldset", box)])

        return self.tag("fieldset", self.several(member, 3), toolparamdescription=self.maybe(0.7, WORDS))

    def common(self, owned):
        return {
            "name": self.maybe(0.93, [self.pick(NAMES), self.pick(NAMES), self.spaced(NAMES)]),
            "id": self.maybe(0.3, IDS),
            "form": self.maybe(owned, ["f", "f", "g", "none", ""]),
            "required": self.maybe(0.3),
            "disabled": self.maybe(0.06),
            "readonly": self.maybe(0.08),
            "toolparamdescription": self.maybe(0.25, [self.spaced()]),
            "aria_description": self.maybe(0.15, [self.spaced()]),
        }

    def control(self, owned=0.08):
        element = self.pick(["input"] * 9 + ["select", "select", "textarea", "button", "output"])
        if element == "select":
            return self.tag(
                element, self.several(self.option, 3), multiple=self.maybe(0.3), **self.common(owned)
            )
        if element != "input":
            return self.tag(
                element, escape(self.spaced()), pattern=self.maybe(0.1, PATTERNS), **self.common(owned)
            )
        kind = self.pick(TYPES)
        return self.tag(
            "input",
            type=self.maybe(0.95, [kind, kind, kind, kind.upper(), f" {kind}"]),
            pattern=self.maybe(0.3, PATTERNS),
            **{key: self.maybe(0.4, NUMBERS) for key in LIMITS},
            **self.common(owned),
        )

    def option(self):
        option = self.tag(
            "option", self.text() + self.text(), value=self.maybe(0.6, WORDS), label=self.maybe(0.1, WORDS)
        )
        for _ in range(self.pick([0, 0, 0, 1, 1, 2, 3])):
            option = self.tag(self.pick(["optgroup", "div", "datalist"]), option, disabled=self.maybe(0.2))
        return option.replace("</option>", "") if self.minified else option
