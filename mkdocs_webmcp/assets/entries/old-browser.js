import { withPhrases } from "../page/loading.js";
import { warnIfBrowserIsOld } from "../page/old-browser.js";

withPhrases(warnIfBrowserIsOld);
