# The conformance scenarios, or single checks, for what the endpoint does not offer. One that passes fails the run.
server:
  # Prompts, resources other than forms, completion and logging.
  - prompts-list
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-embedded-resource
  - prompts-get-with-image
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  - resources-subscribe
  - resources-unsubscribe
  - caching:sep-2549-prompts-list-caching-hints
  - completion-complete
  - logging-set-level
  - tools-call-with-logging

  # Answers that are not text.
  - tools-call-image
  - tools-call-audio
  - tools-call-embedded-resource
  - tools-call-mixed-content

  # Streams and sessions.
  - tools-call-with-progress
  - server-sse-polling
  - server-sse-multiple-streams:server-sse-multiple-streams-session

  # Tools that ask the client for something.
  - tools-call-sampling
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  - input-required-result-basic-elicitation
  - input-required-result-basic-sampling
  - input-required-result-basic-list-roots
  - input-required-result-request-state
  - input-required-result-multiple-input-requests
  - input-required-result-multi-round
  - input-required-result-missing-input-response
  - input-required-result-non-tool-request
  - input-required-result-result-type
  - input-required-result-tampered-state
  - input-required-result-capability-check
  - input-required-result-validate-input
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400

  # Schemas that no form has: with $defs, or with a parameter that is sent as a header.
  - json-schema-2020-12
  - http-custom-header-server-validation
