"""Reads the plugin's settings from `mkdocs.yml` for the command, without loading the theme or any plugin."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from mkdocs.exceptions import ConfigurationError
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.wiring.config import WebMCPConfig


@dataclass(frozen=True)
class ConfigFile:
    settings: WebMCPConfig
    site_name: str | None = None
    site_url: str | None = None


def read_config_file(path: Path) -> ConfigFile:
    loader = get_yaml_loader(yaml.SafeLoader)
    # A tag such as !!python/name belongs to others' settings, and what it names may not be installed.
    loader.add_multi_constructor("", lambda *_: None)
    try:
        with path.open("rb") as file:
            config = yaml_load(file, loader)
        settings = WebMCPConfig()
        settings.load_dict(_own_settings(config, path))
    except (ConfigurationError, yaml.YAMLError, AttributeError, TypeError, RecursionError) as error:
        raise SiteError(f"{path} cannot be read as a mkdocs.yml: {error}") from error
    errors, warnings = settings.validate()
    if problems := [f"{path}: the webmcp setting '{key}': {problem}" for key, problem in errors + warnings]:
        raise SiteError("\n".join(problems))
    name, url = config.get("site_name"), config.get("site_url")
    return ConfigFile(settings, name and str(name), f"{str(url).rstrip('/')}/" if url else None)


def _own_settings(config: dict[str, Any], path: Path) -> dict[str, Any]:
    plugins = config.get("plugins") or []
    for entry in [plugins] if isinstance(plugins, dict) else plugins:
        if entry == "webmcp" or (isinstance(entry, dict) and "webmcp" in entry):
            return {} if entry == "webmcp" else entry["webmcp"] or {}
    raise SiteError(f"{path} does not list 'webmcp' under 'plugins'; add it there, with its settings")
