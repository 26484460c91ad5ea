import { warnIfBrowserIsOld } from "../form/old-browser.js";

warnIfBrowserIsOld();
