"""What templates read besides the fields: data files, `config.extra` and `let`."""
