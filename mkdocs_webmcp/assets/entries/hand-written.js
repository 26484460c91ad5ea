import { runHandWrittenForms } from "../calls/hand-written.js";
import { withPhrases } from "../page/loading.js";

withPhrases(runHandWrittenForms);
