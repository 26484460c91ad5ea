// What the core uses of each feature. `assets/features.d.ts` adds what draws and what needs a page.

export interface Conditions {
  settleUntilError: typeof import("./conditions/settle.js").settleUntilError;
}

export interface Lookups {
  lookup: typeof import("./lookups/lookup.js").lookup;
}

export interface Requests {
  commandFor: typeof import("./requests/curl.js").commandFor;
  request: typeof import("./requests/fetch.js").request;
  wrongPrivateValues: typeof import("./requests/request.js").wrongPrivateValues;
}

export interface Schemas {
  judge: typeof import("./json-schema/judge.js").judge;
  readUnfinished: typeof import("./json-schema/unfinished.js").readUnfinished;
  settingsOf: typeof import("./json-schema/settings.js").settingsOf;
  writeUnfinished: typeof import("./json-schema/unfinished.js").writeUnfinished;
}

export interface Features {
  calculations: typeof import("./templates/calculations.js");
  conditions: Conditions;
  documents: typeof import("./templates/documents.js");
  handlers: typeof import("./behaviors/handler.js");
  lookups: Lookups;
  requests: Requests;
  schemas: Schemas;
  sequences: import("./templates/operations.js").Functions;
}
