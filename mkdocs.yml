site_name: mkdocs-webmcp
site_description: Forms that people and agents both use, from a block of YAML

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default }
    - { media: "(prefers-color-scheme: dark)", scheme: slate }

plugins:
  - search
  - webmcp: { site_tools: true }

markdown_extensions: [tables, pymdownx.highlight, pymdownx.superfences]

validation:
  anchors: warn
  omitted_files: warn

nav:
  - index.md
  - tutorial.md
  - Writing forms: [block.md, behaviors.md, templates.md, widgets.md, data.md, lookup.md, fetch.md, testing.md]
  - Agents: [calls.md, agents.md, mcp.md, site-tools.md, markdown.md]
  - Reviewing: [audit.md, manifest.md, rules.md]
  - Reference: [settings.md, commands.md, compatibility.md, performance.md, architecture.md]
