// The scripts of a widget in one file, for a form that uses most of them: together they compress better.

import conditions from "./conditions.js";
import data from "./data.js";
import fill from "./fill.js";
import jinja from "./jinja-all.js";
import parts from "./parts.js";
import sliders from "./sliders.js";

/** `forms/spec/scripts.py` lists the same names. */
export default {
  parts,
  "jinja-all": jinja,
  data,
  conditions,
  sliders,
  fill,
};
