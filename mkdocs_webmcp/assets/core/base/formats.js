// The forms of text that a control, or a schema's `format`, asks for.

const TIME = "([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,3})?)?";
const EMAIL = /^[\w.!#$%&'*+/=?^`{|}~-]+@(?!.*\.$)(([a-z\d]([a-z\d-]{0,61}[a-z\d])?)(\.|$))+$/i;

/** @type {(text: string) => boolean} */
export const isEmail = (text) => EMAIL.test(text);

/** @type {(year: string, month: number, day: number) => Date} */
const dateOf = (year, month, day) => new Date(new Date(0).setUTCFullYear(Number(year), month - 1, day));

/** @type {(text: string) => boolean} */
export function isDate(text) {
  const [, year, month, day] = /^(?!0+-)(\d{4,})-(\d\d)-(\d\d)$/.exec(text) ?? [];
  return dateOf(year, Number(month), Number(day)).getUTCMonth() + 1 === Number(month);
}

/** @type {(text: string) => boolean} */
function isWeek(text) {
  const [, year, week] = /^(?!0+-)(\d{4,})-W(0[1-9]|[1-4]\d|5[0-3])$/.exec(text) ?? [];
  // A year has 53 weeks if it begins or ends on a Thursday.
  return week === "53"
    ? [dateOf(year, 1, 1), dateOf(year, 12, 31)].some((day) => day.getUTCDay() === 4)
    : !!week;
}

/** @type {Record<string, [example: string, fits: (text: string) => boolean]>} Keyed by the control's type. */
const OF_CONTROLS = {
  date: ["2030-12-31", isDate],
  month: ["2030-12", (text) => isDate(`${text}-01`)],
  week: ["2030-W52", isWeek],
  time: ["08:30", (text) => new RegExp(`^${TIME}$`).test(text)],
  "datetime-local": [
    "2030-12-31T08:30",
    (text) => isDate(text.replace(new RegExp(`[T ]${TIME}$`), "")) && /:/.test(text),
  ],
  color: ["#336699", (text) => /^#[\da-f]{6}$/i.test(text)],
};

/** @type {(control: string, text: string) => string | undefined} An example of what the control holds, if it cannot hold `text`. */
export function formatMissed(control, text) {
  const [example, fits] = Object.hasOwn(OF_CONTROLS, control) ? OF_CONTROLS[control] : [];
  // Only a colour cannot be empty.
  return fits && (text || control === "color") && !fits(text) ? example : undefined;
}
