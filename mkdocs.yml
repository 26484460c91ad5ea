site_name: mkdocs-webmcp
site_description: Forms that people and agents both use, from a block of YAML

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.indexes, navigation.prune]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }

plugins:
  - search
  - webmcp: { site_tools: true, page_menu: true }

# In this order, so that a block which has become code gets no tabs.
hooks: [docs/hooks/endpoints.py, docs/hooks/source_tabs.py]
exclude_docs: /hooks/

markdown_extensions:
  - tables
  - toc: { permalink: true }
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
      emoji_generator: !!python/name:material.extensions.emoji.to_svg
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }
  - pymdownx.highlight:
      # The Markdown examples are blocks of YAML.
      extend_pygments_lang: [{ name: markdown, lang: yaml }]

validation:
  anchors: warn
  omitted_files: warn

nav:
  - Home: index.md
  - tutorial.md
  - Guides:
      - install-selector.md
      - searchable-table.md
      - config-file.md
      - form-services.md
      - page-feedback.md
      - decision-tree.md
      - going-live.md
      - ci.md
      - zensical.md
  - Gallery:
      - gallery/index.md
      - gallery/install.md
      - gallery/methods.md
      - gallery/jobs.md
      - gallery/config.md
      - gallery/schema.md
      - gallery/calculator.md
      - gallery/software.md
      - gallery/checks.md
      - gallery/feedback.md
      - gallery/console.md
  - Reference:
      - Overview: reference.md
      - Writing forms:
          [block.md, behaviors.md, templates.md, widgets.md, nested.md, data.md, lookup.md, tables.md, testing.md, hand-written.md]
      - Calling a server: [fetch.md, private.md, requests.md, openapi.md]
      - Agents: [calls.md, agents.md, mcp.md, endpoint.md, chat.md, site-tools.md, markdown.md, page-menu.md]
      - Reviewing: [audit.md, rules.md, diff.md, manifest.md]
      - The plugin: [settings.md, commands.md, compatibility.md, performance.md, architecture.md]
