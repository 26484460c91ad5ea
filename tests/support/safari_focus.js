// Safari does not focus a button, a link, a radio or a checkbox that is clicked, unless it has a `tabindex`.
// The focus goes to the nearest ancestor that has one, or else to nothing. WebKit on Linux does focus them.

const PASSED_OVER = ":is(button, a, [type=radio], [type=checkbox]):not([tabindex])";

addEventListener("mousedown", (event) => {
  const control = event.target.closest(PASSED_OVER);
  if (!control || event.defaultPrevented) return;
  event.preventDefault();
  const ancestor = control.closest("[tabindex]");
  if (ancestor) ancestor.focus({ preventScroll: true });
  else document.activeElement.blur();
});

// A label passes the click on to its control, but not the focus.
addEventListener("click", (event) => {
  const control = event.target.closest("label")?.control;
  if (!control?.matches(PASSED_OVER) || event.target === control || event.defaultPrevented) return;
  event.preventDefault();
  control.click();
});
