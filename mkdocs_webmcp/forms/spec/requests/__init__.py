"""Compiles URLs and API calls, and checks what each field sends."""
