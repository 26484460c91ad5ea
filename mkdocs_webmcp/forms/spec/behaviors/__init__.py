"""What a submission does. Each behavior is a module here, and a script of that name in `assets/entries/`."""
