"""The private fields for an operation's credentials."""

import dataclasses
import re
from dataclasses import dataclass, replace
from typing import Any

from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.derived.api_field import ApiField
from mkdocs_webmcp.forms.derived.names import Names, variable_of
from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.openapi.operations import Operation, Unsendable
from mkdocs_webmcp.forms.schema.nodes import Node
from mkdocs_webmcp.forms.spec.requests.compiler import header_name_problem

Place = tuple[str, str]
"""Where a value goes, and its name there. A header's is in lower case."""

_AUTHORIZATION = ("header", "authorization")


@dataclass(frozen=True)
class Scheme:
    name: str
    node: Node
    scopes: tuple[str, ...] = ()

    @property
    def place(self) -> Place:
        if self.node["type"].text != "apiKey":
            return _AUTHORIZATION
        place, name = self.node["in"].text, self.node["name"].text.strip()
        return place, name.lower() if place == "header" else name

    @property
    def word(self) -> str:
        """What its Authorization header starts with."""
        word = self.node["scheme"].text if self.node["type"].text == "http" else "bearer"
        return word.capitalize() if word.lower() in ("basic", "bearer") else word

    @property
    def obstacle(self) -> str | None:
        """What the scheme needs that a page cannot send, such as a client certificate, or else None."""
        kind, (place, name) = self.node["type"].text, self.place
        if kind == "mutualTLS":
            return "a client certificate"
        if kind not in ("apiKey", "http", "oauth2", "openIdConnect") or not name or not place:
            raise self.node.error("this is not a security scheme; give it a 'type', and what that type needs")
        if place not in ("header", "query") or (place == "header" and not can_set_header(name)):
            return f"the {place} {quoted(self.node['name'].text)}"
        is_dialogue = self.word.lower() in ("digest", "negotiate", "ntlm") or not can_set_header(self.word)
        return f"{quoted(self.word)} authentication" if is_dialogue else None


@dataclass(frozen=True)
class Credentials:
    schemes: list[Scheme]
    needed: set[Place]
    """The credentials that every alternative requires."""
    known: set[Place]
    """Where any scheme of the file puts a credential. A parameter that goes there is one too."""
    is_optional: bool = False

    @property
    def places(self) -> set[Place]:
        return {scheme.place for scheme in self.schemes}


@dataclass
class Authentication:
    fields: list[ApiField] = dataclasses.field(default_factory=list)
    headers: dict[str, str] = dataclasses.field(default_factory=dict)
    fetch: dict[str, Any] = dataclasses.field(default_factory=dict)


def can_set_header(name: str) -> bool:
    return header_name_problem(name) is None


def credentials_of(operation: Operation) -> Credentials:
    defined = operation.root["components"]["securitySchemes"].resolved()
    known = {Scheme(name, node.resolved()).place for name, node in defined.entries().items()} | {
        _AUTHORIZATION
    }
    stated = operation.node["security"] or operation.root["security"]
    alternatives = [_schemes_of(one, defined) for one in stated.items()]
    usable = [schemes for schemes in alternatives if not any(one.obstacle for one in schemes)]
    if alternatives and not usable:
        obstacle = next(one.obstacle for one in alternatives[0] if one.obstacle)
        reason = f"the operation needs {obstacle}, which a page cannot send"
        raise Unsendable(stated, reason, "leave it out of the site")
    # A request has one Authorization header, so the first scheme that uses it wins.
    by_place: dict[Place, Scheme] = {}
    for scheme in (one for schemes in usable for one in schemes):
        by_place.setdefault(scheme.place, scheme)
    needed = {
        place for place in by_place if all(place in [one.place for one in schemes] for schemes in usable)
    }
    return Credentials(list(by_place.values()), needed, known, [] in usable)


def _schemes_of(requirement: Node, defined: Node) -> list[Scheme]:
    schemes = []
    for name, scopes in requirement.entries().items():
        # Since OpenAPI 3.2, a requirement may name its scheme by a reference.
        is_reference = not defined[name] and re.search("[#/]", name)
        node = replace(scopes, value={"$ref": name}).resolved() if is_reference else defined[name].resolved()
        if not node:
            raise scopes.error(
                f"{quoted(name)} is not a security scheme; define it in components.securitySchemes"
            )
        own_name = (node.keys or ("credential",))[-1] if is_reference else name
        schemes.append(Scheme(own_name, node, tuple(one.text for one in scopes.items())))
    return schemes


def authentication_of(credentials: Credentials, names: Names) -> Authentication:
    """Fields are named after their schemes, so that the forms of a page share what the person has typed."""
    result = Authentication()

    def add(scheme: Scheme, suffix: str, label: str) -> ApiField:
        wanted = scheme.name + suffix
        name = names.take(f"{wanted}_credential" if wanted in names else wanted, for_template=True)
        is_needed = scheme.place in credentials.needed
        keys = {"label": prose.escaped(label), "private": True, "required": is_needed}
        field = ApiField(scheme.node, keys, name, name, description=scheme.node["description"].text)
        if not is_needed:
            field.remarks.append(
                "Optional." if credentials.is_optional else "Not needed with another credential."
            )
        result.fields.append(field)
        return field

    for scheme in credentials.schemes:
        if scheme.node["type"].text == "apiKey":
            sent_as = scheme.node["name"].text.strip()
            key = add(
                scheme,
                "",
                "API key"
                if re.fullmatch(r"(x-)?api.?key", sent_as, re.I)
                else f"API key ({prose.line(sent_as)})",
            )
            key.sent_as, key.send = sent_as, {"in": scheme.place[0]}
        elif scheme.word == "Basic":
            user, password = add(scheme, "_user", "User name"), add(scheme, "_password", "Password")
            user.keys |= {"type": "text", "width": "half"}
            password.keys |= {"required": False, "width": "half"}
            password.description, password.remarks = "", []
            result.fetch["basic"] = {"user": user.name, "password": password.name}
        else:
            token = add(scheme, "", "Access token")
            if scheme.scopes:
                token.remarks.append(f"Scopes: {prose.line(', '.join(scheme.scopes))}.")
            result.headers["Authorization"] = f"{scheme.word} {{{{ {variable_of(token.name)} }}}}"
    return result
