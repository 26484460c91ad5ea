const KEY = "test-drive";

export function validate({ day }) {
  const isSunday = new Date(day).getUTCDay() === 0;
  return isSunday ? [{ field: "day", message: "The showroom is closed on Sundays." }] : [];
}

export default function save(plan) {
  const earlier = JSON.parse(localStorage.getItem(KEY));
  localStorage.setItem(KEY, JSON.stringify(plan));
  const seat = plan["child-seat"] ? ", with a child seat" : "";
  const replaced = earlier ? ` It replaces the ${earlier.car} on ${earlier.day}.` : "";
  return `Saved: the ${plan.car} on ${plan.day}, ${plan.route} route${seat}.${replaced}`;
}
