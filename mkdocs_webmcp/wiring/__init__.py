"""Wires the rest of the package into MkDocs: the plugin, its settings, its log and its neighbours."""
