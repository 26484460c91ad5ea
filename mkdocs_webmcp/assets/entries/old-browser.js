import { warnIfBrowserIsOld } from "../page/old-browser.js";

warnIfBrowserIsOld();
