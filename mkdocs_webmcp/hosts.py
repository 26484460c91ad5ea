"""Finds the hosts that a tool's text names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise, product

Variables = Mapping[str, Sequence[str]]
"""Each template variable's possible values. The key `.region` stands for `region` of any variable."""

_UNKNOWN = "\ufdd3"
"""Stands for a piece of a host that is not known until the form is used. It is reported as `*`."""
_MOST_PER_URL = 1_000

_NAME = rf"[\w.{_UNKNOWN}-]+"
# A bare `//` starts a URL only at the start of a text. Elsewhere it is division, or starts a comment.
_URL = re.compile(
    rf"""(?:[a-z0-9{_UNKNOWN}]://|^//)(?:[^\s/?#"'<>\\]{{0,256}}@)?(\[[\da-f:.]+\]|{_NAME})""", re.IGNORECASE
)
_RECIPIENTS = re.compile(r"""(?:mailto:|[?&]b?cc=)([^?&"'<>\n]*)""", re.IGNORECASE)
_DOMAIN = re.compile(rf"@({_NAME})")
_GIT_REMOTE = re.compile(rf"\bgit@({_NAME}):")

_TAG = r"\{\{[^{}]{0,200}\}\}|\{%-?\s*if\b.{0,400}?endif\s*-?%\}"
_WITH_TAGS = re.compile(
    rf"""(?:(?:[a-z0-9]|(?<=\}}\}}))://|mailto:|\bgit@)(?:{_TAG}|[^\s/?#"'<>{{]){{1,300}}""", re.IGNORECASE
)
_VARIABLE = re.compile(r"\{\{-?\s*([\w.]+)\s*(?:\|.*|-)?\}\}")
# `"https://" ~ name ~ ".example"`, from the first closing quote to the next opening one.
_CONCATENATED = re.compile(r"""(?<=[/.@:-])["']\s*[~+]\s*([\w.]+)(?:\s*[~+]\s*["'])?""")

_PRINTED = r"\{\{.{0,200}?\}\}"
_ANY_TAG = re.compile(rf"{_PRINTED}|\{{%.{{0,400}}?%\}}", re.DOTALL)
_STRING = re.compile(r""""[^"]*"|'[^']*\'""")
_WORD = re.compile(rf"(?:{_PRINTED}|\S)+")
_LABEL = rf"[a-z0-9{_UNKNOWN}][a-z0-9{_UNKNOWN}-]{{0,62}}"
_MAY_HAVE_HOST = re.compile(r"\.[a-z]|:\d|\d\.\d+\.\d|ssh|scp|sftp|rsync|mosh", re.IGNORECASE)
# Captures `user@`, a name, and the `:port`, `:` or `/` after it. Skips names in paths, URLs and variables.
_CANDIDATE = re.compile(
    rf"(?<![\w./\\@$~{_UNKNOWN}-])([\w.{_UNKNOWN}-]{{1,64}}@)?({_LABEL}(?:\.{_LABEL}){{0,20}})"
    rf"(?![\w@({_UNKNOWN}-]|\.[\w{_UNKNOWN}])(:\d{{2,5}}\b/?|:(?=\S)|/)?",
    re.IGNORECASE,
)
_IP_ADDRESS = re.compile(r"\d{1,3}(\.\d{1,3}){3}")
_NETWORK_COMMAND = re.compile(
    r"\b(curl|wget|ping|telnet|nc|skopeo|crane|oras|irm|iwr|FROM|image:|helm registry|go (get|install)"
    r"|(docker|podman|nerdctl|buildah)( image)? (pull|push|run|tag|login))(?!\S)|(host|server|registry)\W"
)
_ONLY_DOMAINS = frozenset({"com", "edu", "gov"})
_MOSTLY_DOMAINS = frozenset(
    {"io", "net", "org", "dev", "ai", "cloud", "internal", "corp", "lan", "co", "eu", "us", "uk", "de", "fr"}
    | {"jp", "cn", "ch", "nl", "se", "ru", "ca", "au", "br", "xyz", "biz", "tech", "example"}
)
_ALSO_FILES = frozenset({"app", "local", "info", "run", "test", "site", "zip"})
_PACKAGES = frozenset({"java", "javax", "org", "com"})
_SSH = re.compile(r"(?<![\w./-])(ssh-copy-id|ssh|sftp|mosh|scp|rsync)[ \t]+([^#`<>]*)")
_TAKES_VALUE = re.compile(r"-[A-Za-z]*[BbcDEeFIiJLlmOoPpRSWw]")
_REMOTE = re.compile(rf"(?:[^@\s]+@)?({_NAME})(?::(?!//).*)?")


def hosts_in(value: object) -> set[str]:
    """The hosts in a text, or in any text of nested lists and dicts."""
    return {host for text in texts_in(value) if "//" in text or "@" in text for host in _hosts(text)}


def hosts_in_template(source: str, variables: Variables) -> set[str]:
    """Also finds a host that is built from pieces. `variables` lists the values that each name can have.

    `https://{{ region }}.example.com` gives a host for each region, or `*.example.com` if any text will do.
    """
    if not any(sign in source for sign in ("//", "@", ":")):
        return set()
    texts: list[str] = []

    def expand(url: re.Match[str]) -> str:
        pieces = re.split(f"({_TAG})", url[0])
        choices = [_values(piece, variables) if at % 2 else [piece] for at, piece in enumerate(pieces)]
        texts.extend(_UNKNOWN + "".join(chosen) for chosen in islice(product(*choices), _MOST_PER_URL))
        # The tags stay in the text, since one may hold a whole URL of its own.
        return " ".join(pieces[1::2]) if pieces[1:] else url[0]

    texts.append(_WITH_TAGS.sub(expand, _CONCATENATED.sub(r"{{ \1 }}", source)))
    return hosts_in(texts)


def bare_hosts_in(value: object) -> set[str]:
    """The hosts that have no scheme, as in `docker pull registry.example.com/x` or `ssh me@login`."""
    texts = filter(_MAY_HAVE_HOST.search, texts_in(value))
    commands = (command for text in texts for command in re.split(r"[\n;|&]", text))
    return {_tidied(host) for one in commands for host in (*_dotted_hosts(one), *_ssh_hosts(one))} - {""}


def bare_hosts_in_template(source: str, variables: Variables) -> set[str]:
    """Reads each line with the values that its variables can have, and each string within a tag."""
    tags = _ANY_TAG.findall(source)
    if not tags and not _MAY_HAVE_HOST.search(source):
        return set()
    texts = [text[1:-1] for tag in tags for text in _STRING.findall(tag)]
    printed = _ANY_TAG.sub(lambda tag: tag[0].replace("\n", " ") if tag[0][1] == "{" else " ", source)
    for line in printed.replace("\\\n", " ").split("\n"):
        words = [_spellings(word, variables) for word in _WORD.findall(line)]
        # Each spelling of each word comes once, without trying every combination of words.
        for at in range(max(map(len, words), default=0)):
            texts.append(" ".join(spellings[at % len(spellings)] for spellings in words))
    return bare_hosts_in(texts)


def _spellings(word: str, variables: Variables) -> list[str]:
    if "{{" not in word:
        return [word]
    pieces = re.split(f"({_PRINTED})", word)
    choices = [_values(piece, variables) if at % 2 else [piece] for at, piece in enumerate(pieces)]
    return ["".join(chosen) for chosen in islice(product(*choices), _MOST_PER_URL)]


def _dotted_hosts(line: str) -> Iterator[str]:
    """`setup.py` looks like a host too, so an ambiguous ending needs evidence: a port, path or command."""
    in_command = bool(_NETWORK_COMMAND.search(line))
    for user, name, rest in _CANDIDATE.findall(line):
        *labels, ending = name.lower().split(".")
        has_port, has_path = rest[1:2].isdigit(), rest.endswith("/")
        if _IP_ADDRESS.fullmatch(name):  # It may be a version.
            is_host = has_port or in_command
        elif not labels:
            is_host = has_port and (name == "localhost" or (has_path and name[0].isalpha()))
        elif not ending.isalpha():
            is_host = False
        elif user:  # Without the colon, it is an email address.
            is_host = rest.startswith(":")
        elif (has_port and has_path) or ending in _ONLY_DOMAINS:
            is_host = True
        elif ending in _MOSTLY_DOMAINS:
            is_host = bool(rest) or (
                name.islower() and len(labels) > 1 and name.split(".")[0] not in _PACKAGES
            )
            is_host |= in_command and ending in ("io", "net", "org") and name.islower()
        else:
            is_host = in_command and bool(rest) and (len(ending) == 2 or ending in _ALSO_FILES)
        if is_host:
            yield name


def _ssh_hosts(line: str) -> Iterator[str]:
    """These commands also take a name without a dot."""
    for command, rest in _SSH.findall(line):
        arguments = rest.split()
        operands = [
            word.strip("\"'")
            for before, word in pairwise(["", *arguments])
            if not word.startswith("-")
            and (command in ("scp", "rsync") or not _TAKES_VALUE.fullmatch(before))
        ]
        jumps = [hop for before, word in pairwise(arguments) if before == "-J" for hop in word.split(",")]
        if command in ("scp", "rsync"):
            remotes = [word for word in operands if re.match(r"[^/:]{2,}:(?!//)", word)]
        else:
            # In "ssh into the node", the second word is no host.
            remotes = [word for word in operands[:1] if len(operands) == 1 or re.search("[@.]", word)]
        yield from (found[1] for remote in jumps + remotes if (found := _REMOTE.fullmatch(remote)))


def _values(tag: str, variables: Variables) -> Sequence[str]:
    variable = _VARIABLE.fullmatch(tag)
    if not variable:
        return [_UNKNOWN]
    name = variable[1]
    member = name[name.rfind(".") :] if "." in name else ""
    return variables.get(name, variables.get(member) if member else None) or [_UNKNOWN]


def _hosts(text: str) -> set[str]:
    found = _URL.findall(text) if "//" in text else []
    if "@" in text:
        found += _DOMAIN.findall(" ".join(_RECIPIENTS.findall(text))) + _GIT_REMOTE.findall(text)
    return {_tidied(host) for host in found} - {""}


def _tidied(host: str) -> str:
    # In `https://example.com{{ path }}`, the host is complete before the unknown piece.
    known = host.rstrip(_UNKNOWN)
    is_complete = "." in known and known[-1].isalnum()
    return re.sub(f"{_UNKNOWN}+", "*", known if is_complete else host).lower().strip(".")


def texts_in(value: object) -> Iterator[str]:
    """Every text of nested lists and dicts."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, (dict, list, tuple)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
