"""Media types."""

import re

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"


def essence(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


def is_json(media_type: str) -> bool:
    return re.fullmatch(r"[\w*.-]+/(.*\+)?json", essence(media_type)) is not None


def is_xml(media_type: str) -> bool:
    return re.fullmatch(r"(application|text)/(.*\+)?xml", essence(media_type)) is not None


def is_text(media_type: str) -> bool:
    return re.search(r"^text/|xml$|yaml$|json(l|-seq)?$|graphql$|sql$|jwt$", essence(media_type)) is not None


def is_header_value(media_type: str) -> bool:
    """Whether it names one type, and holds nothing that a template would act on."""
    return (
        re.fullmatch(r"[\w.+-]+/[\w.+-]+(\s*;[\w .+=\"/:;-]*)?", media_type, re.ASCII) is not None
        and media_type.isprintable()
    )
