/// <reference types="webmcp-types" />

// What the scripts use beyond TypeScript's DOM library and the package `webmcp-types`.

// The declarative API, which is Chromium's own.
interface SubmitEvent {
  agentInvoked?: boolean;
  respondWith(answer: unknown): void;
}

interface Window {
  /** Aborted once the runtime has taken over from the inline script. */
  mkdocsWebmcp?: AbortController;
  mkdocsWebmcpWords?: Record<string, string>;
}
