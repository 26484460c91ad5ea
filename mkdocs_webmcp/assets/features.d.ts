// The parts of the features that are outside the core.

import "./core/feature-types.js";

declare module "./core/feature-types.js" {
  interface Conditions {
    movesIn: typeof import("./fields/moves.js").movesIn;
    settle: typeof import("./core/conditions/settle.js").settle;
    withAvailableOptions: typeof import("./core/conditions/explain.js").withAvailableOptions;
    withWhatItSets: typeof import("./fields/moves.js").withWhatItSets;
  }

  interface Lookups {
    drawRows: typeof import("./views/table.js").drawRows;
    followLinkToRow: typeof import("./lookups/all-rows.js").followLinkToRow;
    PageTable: typeof import("./lookups/page-table.js").PageTable;
    showAllRows: typeof import("./lookups/all-rows.js").showAllRows;
  }

  interface Requests {
    Credentials: typeof import("./requests/credentials.js").Credentials;
    drawCommand: typeof import("./views/reply.js").drawCommand;
    drawFile: typeof import("./views/reply.js").drawFile;
    drawReply: typeof import("./views/reply.js").drawReply;
    send: typeof import("./requests/transport.js").send;
    writesEmptyList: typeof import("./core/requests/request.js").writesEmptyList;
  }

  interface Schemas {
    dropPatterns: typeof import("./fields/blanks.js").dropPatterns;
    listenToOneLineTexts: typeof import("./fields/blanks.js").listenToOneLineTexts;
    renderBlanks: typeof import("./fields/blanks.js").renderBlanks;
  }

  interface Features {
    editors: { editorsOf: typeof import("./editors/editor.js").editorsOf };
    lists: { nestsOf: typeof import("./lists/nest.js").nestsOf };
    operations: Pick<typeof import("./operations/sleep.js"), "create" | "isAsleep">;
    reference: { Reference: typeof import("./reference/reference.js").Reference };
    sharing: typeof import("./generated/links.js");
    split: typeof import("./answers/pane.js") & typeof import("./answers/tabs.js");
  }
}
