const PSI_PER_BAR = 14.5038;

// On the document, so that it also serves a form that instant navigation brings.
document.addEventListener("submit", (event) => {
  if (!event.target.matches('[toolname="convert-pressure"]')) return;
  event.preventDefault();
  const { psi, answer } = event.target.elements;
  answer.value = `${psi.value} psi is ${(psi.valueAsNumber / PSI_PER_BAR).toFixed(2)} bar`;
  if (event.agentInvoked) event.respondWith(Promise.resolve(answer.value));
});
